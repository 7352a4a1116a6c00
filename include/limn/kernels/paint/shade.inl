/// Runs a shader over tiles, and paints with it.

namespace limn::detail::HWY_NAMESPACE {

HWY_NOINLINE inline void shade_material(const Shader& shader, const TilePlaces& places,
                                        TilesOut out) {
  alignas(64) std::array<std::array<float, batch_pixels>, 6> arrays;
  const auto at = [&arrays](std::size_t array, std::size_t k, std::size_t i) {
    return &arrays[array][k * tile_pixels + i];
  };
  for_each_vector(places.count, [&](std::size_t k, std::size_t i) LIMN_INLINE {
    const PixelCenters centers = PixelCenters::of(places, k, i);
    for (std::size_t channel = 0; channel < 3; ++channel) store(hn::Zero(df), at(channel, k, i));
    store(splat(1.0F), at(3, k, i));
    store(centers.on(shader.u), at(4, k, i));
    store(centers.on(shader.v), at(5, k, i));
  });
  const auto used = [&](std::size_t array) {
    return std::span(arrays[array].data(), places.count * tile_pixels);
  };
  shader.material->shade({used(4), used(5), used(0), used(1), used(2), used(3)});
  const Color tint = shader.tint;
  fill_tiles(out, places.count, [&](std::size_t k, std::size_t i) LIMN_INLINE {
    const auto channel = [&](std::size_t c) LIMN_INLINE { return saturate(load(at(c, k, i))); };
    return to_pixels({channel(0), channel(1), channel(2), channel(3)}, tint, splat(0.5F));
  });
}

HWY_NOINLINE inline void shade_vertex_tints(const VertexTints& given, Color tint,
                                            const TilePlaces& places, TilesOut out) {
  const VertexTints tints = given;
  fill_tiles(out, places.count, [&](std::size_t k, std::size_t i) LIMN_INLINE {
    const PixelCenters centers = PixelCenters::of(places, k, i);
    const PixelCenters local{centers.x - splat(tints.origin_x), centers.y - splat(tints.origin_y)};
    const auto channel = [&](std::size_t c)
                             LIMN_INLINE { return saturate(local.on(tints.channels[c])); };
    return to_pixels({channel(0), channel(1), channel(2), channel(3)}, tint,
                     load(places.dither + i));
  });
}

HWY_NOINLINE inline void multiply_tiles(TilesOut tiles, TilesIn factors, std::size_t count) {
  fill_tiles(tiles, count, [&](std::size_t k, std::size_t i) LIMN_INLINE {
    return multiply_pixels(load(tiles[k] + i), load(factors[k] + i));
  });
}

HWY_INLINE void fill_with_color(std::uint32_t pixel, TilesOut out, std::size_t count) {
  const U32 pixels = splat(pixel);
  fill_tiles(out, count, [&](std::size_t, std::size_t) LIMN_INLINE { return pixels; });
}

/// Writes the shader's pixels for one batch, with all of its tints.
HWY_NOINLINE inline void shade_batch(const Shader& shader, const TileBatch& batch, const Band& band,
                                     TilesOut out) {
  constexpr Color white{1, 1, 1, 1};
  const bool plain = shader.kind == ShaderKind::color;
  const bool image = shader.kind == ShaderKind::image || shader.kind == ShaderKind::shifted_image;
  TilePlaces places;
  if (!plain || shader.graded) place_tiles(batch, band, places);
  switch (shader.kind) {
    case ShaderKind::color:
      if (shader.graded) {
        shade_vertex_tints(shader.vertex_tints, shader.tint, places, out);
      } else {
        fill_with_color(shader.tint_pixel, out, batch.count);
      }
      break;
    case ShaderKind::shifted_image: shade_shifted_image(shader, places, out); break;
    case ShaderKind::image: shade_image(shader, places, out); break;
    case ShaderKind::material: shade_material(shader, places, out); break;
    default: shade_gradient(shader, places, out);
  }

  // The other sources take the shader's tint before they round to bytes.
  if (!plain && (shader.graded || (image && shader.tinted()))) {
    PerTile<std::uint32_t> factors;
    if (shader.graded) {
      shade_vertex_tints(shader.vertex_tints, image ? shader.tint : white, places,
                         {factors.data()});
    } else {
      fill_with_color(shader.tint_pixel, {factors.data()}, batch.count);
    }
    multiply_tiles(out, {factors.data()}, batch.count);
  }
  if (batch.tints != nullptr) multiply_tiles(out, {batch.tints}, batch.count);
}

/// Writes the shader's pixels for `tiles[k]` to `out[k]`, times `tints[k]` if there are any.
inline void shade_tiles(const Shader& shader, std::span<const std::uint32_t> tiles,
                        const PixelTile* tints, const Band& band, PixelTile* out) {
  for (std::size_t first = 0; first < tiles.size(); first += batch_tiles) {
    shade_batch(shader,
                {std::min(batch_tiles, tiles.size() - first), &tiles[first], nullptr,
                 tints == nullptr ? nullptr : tints + first},
                band, {out + first});
  }
}

/// Blends the shader's pixels into `target`, as far as `coverage` reaches.
inline void paint_shaded(const Shader& shader, Blend blend, const CoverageView& coverage,
                         const Band& band, PixelTile* target) {
  for (TileBatches batches(coverage); batches.advance();) {
    const TileBatch& batch = batches.batch();
    const bool hides = blend == Blend::source_over && shader.opaque && batch.tints == nullptr;
    const Blend used = hides ? Blend::copy : blend;
    if (used == Blend::copy && batch.coverage == nullptr) {
      shade_batch(shader, batch, band, {target, batch.tiles});
      continue;
    }
    PerTile<std::uint32_t> source;
    if (shader.kind == ShaderKind::color && !shader.graded && batch.tints == nullptr) {
      fill_with_color(shader.tint_pixel, {source.data()}, 1);
      composite_batch(used, {source.data(), all_first.data()}, batch, target);
      continue;
    }
    shade_batch(shader, batch, band, {source.data()});
    composite_batch(used, {source.data()}, batch, target);
  }
}

}  // namespace limn::detail::HWY_NAMESPACE
