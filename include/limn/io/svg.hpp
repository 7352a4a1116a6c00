/// Reads static SVG into a `Scene`. Link pugixml; HarfBuzz is needed only to load fonts for text.
#pragma once

#include <filesystem>
#include <limn/io/file.hpp>
#include <limn/io/svg/effects.hpp>
#include <limn/io/svg/images.hpp>
#include <limn/io/svg/options.hpp>
#include <limn/io/svg/paint_servers.hpp>
#include <limn/io/svg/painting.hpp>
#include <limn/io/svg/references.hpp>
#include <limn/io/svg/structure.hpp>
#include <limn/io/svg/text.hpp>
#include <string_view>

namespace limn {

/// Reads the bytes of an SVG file. It opens no other file and no address.
inline Svg parse_svg(std::string_view bytes, const SvgOptions& options = {}) {
  detail::require_file_size(bytes.size(), "the SVG file");
  detail::svg::Omissions omissions;
  detail::svg::Usage usage;
  const detail::svg::Document document(bytes, !options.fonts.empty(), omissions, usage);
  Svg svg;
  svg.size = detail::svg::Reader(document, options, omissions, usage).read(&svg.scene);
  svg.unsupported.assign(omissions.begin(), omissions.end());
  return svg;
}

inline Svg load_svg(const std::filesystem::path& path, const SvgOptions& options = {}) {
  return parse_svg(detail::read_file(path), options);
}

}  // namespace limn
