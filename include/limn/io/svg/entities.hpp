/// Expands the entities that a DOCTYPE declares, which pugixml leaves in the text as `&name;`.
#pragma once

#include <limn/io/svg/usage.hpp>
#include <limn/io/svg/values.hpp>
#include <pugixml.hpp>
#include <unordered_map>

namespace limn::detail::svg {

/// pugixml tells of a failed allocation only by what it returns.
inline void require_xml_memory(bool allocated) {
  if (!allocated) fail_plainly("there is not enough memory to read the XML");
}

class Entities {
 public:
  /// `doctype` must outlive this. `parse_options` are pugixml's.
  Entities(std::string_view doctype, unsigned parse_options, Omissions& omissions, Usage& usage)
      : parse_options_(parse_options | pugi::parse_fragment | pugi::parse_ws_pcdata),
        omissions_(omissions),
        usage_(usage) {
    for (std::size_t at = 0; (at = doctype.find("<!")) != std::string_view::npos;) {
      doctype.remove_prefix(at + 2);
      if (doctype.starts_with("--")) {
        doctype.remove_prefix(std::min(doctype.find("-->"), doctype.size()));
        continue;
      }
      std::string_view declaration = take_item(doctype, ">");
      if (take_word(declaration) != "ENTITY") continue;
      const std::string_view name = take_word(declaration);
      const std::string_view value = trim(declaration);
      declared_.try_emplace(name, Entity{.name = name,
                                         .text = std::string(unquote(value)),
                                         .external = unquote(value) == value});
    }
  }

  /// Replaces the references in the attributes and the text of `element` and all below it.
  void expand_below(pugi::xml_node element) {
    if (declared_.empty()) return;
    const auto level = usage_.descend(1);
    for (const pugi::xml_attribute attribute : element.attributes()) expand_in(attribute);
    for (pugi::xml_node next = element.first_child(); next;) {
      const pugi::xml_node child = std::exchange(next, next.next_sibling());
      if (child.type() == pugi::node_element) expand_below(child);
      if (child.type() == pugi::node_pcdata) expand_in(element, child);
    }
  }

 private:
  struct Entity {
    std::string_view name{};
    std::string text{};
    bool external = false;
    bool open = false;
    bool expanded = false;
    bool markup = false;  ///< Whether its text holds a tag or an escape.
    std::size_t weight = 0;
  };

  /// Splits `text` at references to declared entities. Calls nothing if it has none.
  template <class AddText, class AddEntity>
  bool split(std::string_view text, AddText add_text, AddEntity add_entity) {
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find('&', at)) != std::string_view::npos;) {
      const std::size_t end = text.find_first_of("&;", ++at);
      if (end == std::string_view::npos || text[end] != ';') continue;
      const auto found = declared_.find(text.substr(at, end - at));
      if (found == declared_.end()) continue;
      expand(found->second);
      usage_.entities.spend(found->second.weight);
      add_text(text.substr(done, at - 1 - done));
      add_entity(found->second);
      done = at = end + 1;
    }
    if (done != 0) add_text(text.substr(done));
    return done != 0;
  }

  // These two are not inlined, to keep their frames out of the recursion.
  [[gnu::noinline]] void expand_in(pugi::xml_attribute attribute) {
    std::string value;
    const auto add_text = [&value](std::string_view text) { value += text; };
    const auto add_entity = [&](const Entity& entity) {
      if (!entity.markup) return add_text(entity.text);
      pugi::xml_document nodes;
      append_nodes(nodes, entity);
      add_text(nodes.child_value());
    };
    if (split(attribute.value(), add_text, add_entity))
      require_xml_memory(attribute.set_value(value.c_str()));
  }

  [[gnu::noinline]] void expand_in(pugi::xml_node parent, pugi::xml_node text_node) {
    const auto add_text = [&](std::string_view text) {
      pugi::xml_node added = parent.insert_child_before(pugi::node_pcdata, text_node);
      require_xml_memory(added.set_value(std::string(text).c_str()));
    };
    // The nodes are parsed in place and moved: a copy would not tell if it ran out of memory.
    const auto add_entity = [&](const Entity& entity) {
      if (!entity.markup) return add_text(entity.text);
      const pugi::xml_node last = parent.last_child();
      append_nodes(parent, entity);
      while (parent.last_child() != last) parent.insert_move_before(last.next_sibling(), text_node);
    };
    if (split(text_node.value(), add_text, add_entity)) parent.remove_child(text_node);
  }

  void append_nodes(pugi::xml_node parent, const Entity& entity) const {
    const pugi::xml_parse_result result = parent.append_buffer(
        entity.text.data(), entity.text.size(), parse_options_, pugi::encoding_utf8);
    require_xml_memory(result.status != pugi::status_out_of_memory);
    if (!result)
      fail("malformed XML in the entity " + std::string(entity.name) + ": " + result.description());
  }

  /// Replaces the references in an entity's own text, once.
  void expand(Entity& entity) {
    if (entity.expanded) return;
    if (entity.open)
      fail("malformed XML: the entity " + std::string(entity.name) + " refers to itself");
    const auto levels = usage_.descend(heavy_levels);
    entity.open = true;
    if (entity.external) {
      omissions_.emplace("external entity");
      entity.text.clear();
    }
    std::string text;
    const auto add_text = [&text](std::string_view part) { text += part; };
    const auto add_entity = [&text](const Entity& part) { text += part.text; };
    if (split(entity.text, add_text, add_entity)) entity.text = std::move(text);
    // A tag or an attribute becomes a node, which takes far more memory than its letters.
    const auto starts_node = [](char c) { return c == '<' || c == '='; };
    const auto nodes = std::count_if(entity.text.begin(), entity.text.end(), starts_node);
    entity.weight = entity.text.size() + 64 * static_cast<std::size_t>(nodes);
    entity.markup = entity.text.find_first_of("<&") != std::string::npos;
    entity.expanded = true;
  }

  unsigned parse_options_;
  Omissions& omissions_;
  Usage& usage_;
  std::unordered_map<std::string_view, Entity> declared_;
};

}  // namespace limn::detail::svg
