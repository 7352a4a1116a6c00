/// Bytes to an XML tree, through pugixml, which also settles the encoding.
#pragma once

#include <limn/io/svg/entities.hpp>
#include <pugixml.hpp>

namespace limn::detail::svg {

/// The line of a fault. pugixml gives its offset in the text as UTF-8, whatever the file holds.
inline std::size_t line_of(std::ptrdiff_t offset, std::string_view bytes,
                           pugi::xml_encoding encoding) {
  const bool big_endian =
      encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be;
  const bool utf16 = encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf16_le;
  const bool utf32 = encoding == pugi::encoding_utf32_be || encoding == pugi::encoding_utf32_le;
  const std::size_t width = utf32 ? 4 : utf16 ? 2 : 1;
  std::size_t line = 1;
  std::uint32_t previous = 0;
  for (std::ptrdiff_t left = offset; left > 0 && bytes.size() >= width;
       bytes.remove_prefix(width)) {
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i) {
      unit = unit << 8U | static_cast<std::uint8_t>(bytes[big_endian ? i : width - 1 - i]);
    }
    if (unit == '\r' || (unit == '\n' && previous != '\r')) ++line;
    previous = unit;
    const bool surrogate = unit >= 0xd800 && unit < 0xe000;
    left -= unit < 0x80 || encoding == pugi::encoding_utf8 ? 1
            : unit < 0x800 || surrogate                    ? 2
            : unit < 0x10000                               ? 3
                                                           : 4;
  }
  return line;
}

/// Text of nothing but white space is kept only `with_spaces`.
inline void parse_xml(pugi::xml_document& tree, std::string_view bytes, bool with_spaces,
                      Omissions& omissions, Usage& usage) {
  if (bytes.starts_with("\x1f\x8b"))
    fail("this is a gzip file (.svgz), which must be unpacked first");
  const unsigned options = pugi::parse_cdata | pugi::parse_escapes | pugi::parse_eol |
                           pugi::parse_doctype | pugi::parse_pi |
                           (with_spaces ? pugi::parse_ws_pcdata : 0);
  const pugi::xml_parse_result result = tree.load_buffer(bytes.data(), bytes.size(), options);
  require_xml_memory(result.status != pugi::status_out_of_memory);
  const auto refuse = [&](std::ptrdiff_t offset, const char* cause) {
    fail("malformed XML on line " + std::to_string(line_of(offset, bytes, result.encoding)) + ": " +
         cause);
  };
  if (result.status == pugi::status_no_document_element && bytes.ends_with(".svg"))
    fail("this is a file's name and not its text: load_svg reads a file");
  if (!result) refuse(result.offset, result.description());
  const pugi::xml_node root = tree.document_element();
  std::string_view doctype;
  for (const pugi::xml_node node : tree) {
    if (node.type() == pugi::node_doctype) doctype = node.value();
    if (std::string_view(node.name()) == "xml-stylesheet")
      omissions.emplace("external style sheet");
    if (node.type() == pugi::node_element && node != root)
      refuse(node.offset_debug(), "a second root element");
  }
  Entities(doctype, options, omissions, usage).expand_below(root);
}

}  // namespace limn::detail::svg
