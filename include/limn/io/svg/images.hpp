/// The `image` element, for PNG, JPEG and SVG files that are embedded as `data:` addresses.
#pragma once

#include <limn/io/image.hpp>
#include <limn/io/svg/reader.hpp>

namespace limn::detail::svg {

/// Of no size if the picture is left out.
inline Embedded Reader::load_embedded(const Element& image, bool pixelated) {
  const auto omit = [this](std::string_view name) {
    omissions_.emplace(name);
    return Embedded{};
  };
  if (image.href().empty()) return {};
  const auto data = parse_data_url(image.href());
  if (!data) return omit("external image");
  Embedded picture;
  if (data->svg) {
    const auto levels = descend(heavy_levels);
    if (referred_) charge(data->bytes.size());  // Files inside files are all in memory at once.
    const Document inner(data->bytes, !options_.fonts.empty(), omissions_, usage_);
    const std::uint64_t bytes = usage_.references.spent;
    SvgOptions options = options_;
    options.current_color = {};
    Reader reader(inner, options, omissions_, usage_);
    reader.referred_ = true;
    picture.size = reader.read(&picture.scene);
    picture.weight = usage_.references.spent - bytes;
    picture.overflows = true;
    return picture;
  }
  if (!options_.images) return omit("image");
  usage_.pixels.spend(declared_pixels(bytes_of(data->bytes)));
  Decoded decoded = try_decode_image(bytes_of(data->bytes), "an embedded image");
  if (!decoded.image) return omit("image that is no readable PNG, JPEG or SVG");
  picture.size = {decoded.image->width(), decoded.image->height()};
  picture.scene.fill(Rect<>{{0, 0}, picture.size},
                     Texture{std::make_shared<const Image>(std::move(*decoded.image)),
                             pixelated ? Sampling::nearest : Sampling::bilinear});
  return picture;
}

[[gnu::noinline]] inline void Reader::draw_image(const Element& image, const Context& context) {
  if (rehearsing_) return;
  const auto [entry, fresh] = images_.try_emplace(&image);
  Embedded& picture = entry->second;
  if (fresh) picture = load_embedded(image, context.style.pixelated);
  const Rect<> whole{{0, 0}, picture.size};
  if (!has_area(whole)) return;
  // A side that is missing keeps the picture's own proportions.
  const auto width = context.size(image["width"_key], Axis::x);
  const auto height = context.size(image["height"_key], Axis::y);
  const double scale = width ? *width / picture.size.x : height ? *height / picture.size.y : 1;
  const auto port = Rect<>::from_size(
      context.point(image["x"_key], image["y"_key]),
      {width.value_or(picture.size.x * scale), height.value_or(picture.size.y * scale)});
  if (!has_area(port)) return;
  if (measured_ != nullptr) return measure(Path(port), context);
  if (!context.style.visible) return;
  if (!fresh) charge(picture.weight);  // Loading it paid for the first copy.
  const Transform place = fit(whole, port, image["preserveAspectRatio"_key]);
  const auto body = [&] { canvas_.draw(context.transform * place, picture.scene); };
  const bool sliced = image["preserveAspectRatio"_key].find("slice") != std::string_view::npos;
  sliced || picture.overflows ? canvas_.clipped(context.transform, port, body) : body();
}

}  // namespace limn::detail::svg
