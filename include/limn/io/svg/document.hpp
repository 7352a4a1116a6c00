/// The SVG elements of a file, as a tree. What other namespaces hold is left behind here.
#pragma once

#include <cstring>
#include <deque>
#include <limn/core/arena.hpp>
#include <limn/io/svg/data_url.hpp>
#include <limn/io/svg/style_sheet.hpp>
#include <limn/io/svg/xml.hpp>
#include <unordered_map>

namespace limn::detail::svg {

/// What the prefixes in scope stand for.
class Namespaces {
 public:
  enum class Name : std::uint8_t { svg, xlink, other };

  /// Adds the declarations of `node`, and returns what `leave` needs to drop them.
  std::size_t enter(pugi::xml_node node) {
    const std::size_t mark = hidden_.size();
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const char* name = attribute.name();
      if (name[0] != 'x' || std::strncmp(name, "xmlns", 5) != 0 || (name[5] != 0 && name[5] != ':'))
        continue;
      const std::string_view prefix = name + (name[5] == 0 ? 5 : 6);
      const std::string_view uri = trim(attribute.value());
      hidden_.emplace_back(prefix, of(prefix));
      // Serializers write xmlns="" on elements that were added without a namespace.
      const bool svg = uri == "http://www.w3.org/2000/svg" || (uri.empty() && prefix.empty());
      bound_[prefix] = svg                                     ? Name::svg
                       : uri == "http://www.w3.org/1999/xlink" ? Name::xlink
                                                               : Name::other;
    }
    return mark;
  }

  void leave(std::size_t mark) {
    for (; hidden_.size() > mark; hidden_.pop_back())
      bound_[hidden_.back().first] = hidden_.back().second;
  }

  /// SVG that was cut out of a web page declares neither its own namespace nor `xlink`.
  [[nodiscard]] Name of(std::string_view prefix) const {
    const auto found = bound_.find(prefix);
    if (found != bound_.end()) return found->second;
    return prefix.empty() ? Name::svg : prefix == "xlink" ? Name::xlink : Name::other;
  }

 private:
  std::unordered_map<std::string_view, Name> bound_;
  std::vector<std::pair<std::string_view, Name>> hidden_;
};

class Document {
 public:
  Document(std::string_view bytes, bool with_spaces, Omissions& omissions, Usage& usage)
      : omissions_(omissions), usage_(usage), sheet_(omissions, usage.css) {
    parse_xml(tree_, bytes, with_spaces, omissions, usage);
    const pugi::xml_node top = tree_.document_element();
    if (local_name(top) != "svg")
      fail("the root element is <" + std::string(top.name()) + ">, not <svg>");
    if (add(top, nullptr) == nullptr) fail("the root element is not in the SVG namespace");
    cascade();
  }

  [[nodiscard]] const Element& root() const { return elements_.front(); }
  [[nodiscard]] std::size_t size() const { return elements_.size(); }

  /// Whether anything has a blend mode. If not, isolating a group changes nothing.
  [[nodiscard]] bool blends() const { return blends_; }

  /// The element at the address `#id`, or null.
  [[nodiscard]] const Element* find(std::string_view address) const {
    if (address.empty()) return nullptr;
    if (address[0] != '#') {
      omissions_.emplace("external reference");
      return nullptr;
    }
    auto found = ids_.find(address.substr(1));
    if (found == ids_.end()) found = ids_.find(decode_percents(address.substr(1)));
    return found == ids_.end() ? nullptr : found->second;
  }

  [[nodiscard]] const Element* find(std::string_view address, Key tag) const {
    const Element* element = find(address);
    return element != nullptr && element->tag == tag ? element : nullptr;
  }

 private:
  Element* add(pugi::xml_node node, const Element* parent) {
    const auto level = usage_.descend(1);
    const std::size_t mark = namespaces_.enter(node);
    const std::string_view name = node.name();
    const std::size_t colon = name.find(':');
    Element* element = nullptr;
    if (namespaces_.of(colon == std::string_view::npos ? "" : name.substr(0, colon)) ==
        Namespaces::Name::svg) {
      constexpr std::size_t draw_bytes = 256;  // A draw with its transform and a few points.
      element = &elements_.emplace_back(Element{.tag = key_of(name.substr(colon + 1)),
                                                .node = node,
                                                .parent = parent,
                                                .index = elements_.size(),
                                                .weight = draw_bytes});
      add_attributes(*element);
      note_role(*element);
      if (element->tag != "metadata"_key) add_children(*element);
    }
    namespaces_.leave(mark);
    return element;
  }

  void add_children(Element& element) {
    Element* last = nullptr;
    for (const pugi::xml_node node : element.node) {
      Element* child = node.type() == pugi::node_element ? add(node, &element) : nullptr;
      if (child == nullptr) continue;
      child->previous = last;
      (last == nullptr ? element.first_child : last->next) = child;
      last = child;
    }
  }

  void add_attributes(Element& element) {
    scratch_.clear();
    for (const pugi::xml_attribute attribute : element.node.attributes()) {
      const std::string_view name = attribute.name();
      const bool link = name.ends_with(":href");
      if (link && namespaces_.of(name.substr(0, name.size() - 5)) != Namespaces::Name::xlink)
        continue;
      scratch_.push_back({link ? "xlink:href"_key : key_of(name), attribute.value()});
    }
    element.attributes = keep_scratch(element);
  }

  /// Gives each element its declarations. Before they take much memory, the steps of all the
  /// elements that are left are counted, so that a refusal comes first.
  void cascade() {
    constexpr std::uint64_t uncounted_steps = 1 << 22;  // At most 24 MB of declarations.
    bool counted = false;
    for (Element& element : elements_) {
      if (usage_.css.spent > uncounted_steps && !std::exchange(counted, true)) {
        const Scoped trial(usage_.css.spent, usage_.css.spent);
        for (std::size_t i = element.index; i < size(); ++i) sheet_.match(elements_[i]);
      }
      scratch_.clear();
      sheet_.cascade(element, scratch_);
      element.declarations = keep_scratch(element);
      for (const Attribute& declaration : element.declarations)
        blends_ |= declaration.name == "mix-blend-mode"_key;
    }
  }

  std::span<const Attribute> keep_scratch(Element& element) {
    // An image's data is decoded once, however often it is drawn.
    for (const Attribute& attribute : scratch_) {
      element.weight += 4 + (attribute.value.starts_with("data:") ? 0 : attribute.value.size());
    }
    return attributes_.copy(std::span<const Attribute>(scratch_));
  }

  /// Takes note of what an element does to the whole document, wherever it stands.
  void note_role(const Element& element) {
    if (const auto id = element.find("id"_key)) ids_.try_emplace(*id, &element);
    if (is_one_of(element.tag, {"animate"_key, "animateColor"_key, "animateMotion"_key,
                                "animateTransform"_key, "set"_key})) {
      omissions_.emplace("animation");
    }
    if (element.tag == "script"_key && (element.node.first_child() || !element.href().empty()))
      omissions_.emplace("script");
    if (element.tag != "style"_key ||
        !is_one_of(keyword(element["type"_key]), {""_key, "text/css"_key}))
      return;
    std::string css;
    for (const pugi::xml_node node : element.node) {
      if (is_text(node)) css += node.value();
    }
    sheet_.add(std::move(css), element["media"_key]);
  }

  Omissions& omissions_;
  Usage& usage_;
  pugi::xml_document tree_;
  StyleSheet sheet_;
  Namespaces namespaces_;
  std::deque<Element> elements_;
  Arena<Attribute> attributes_;
  std::vector<Attribute> scratch_;
  std::unordered_map<std::string_view, const Element*> ids_;
  bool blends_ = false;
};

}  // namespace limn::detail::svg
