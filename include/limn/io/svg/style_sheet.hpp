/// Style sheets and `style` attributes, and the cascade that orders what they declare.
#pragma once

#include <deque>
#include <limn/io/svg/selector.hpp>
#include <unordered_map>

namespace limn::detail::svg {

/// The declarations between a pair of braces, or of a `style` attribute.
struct Block {
  std::vector<Attribute> normal{};
  std::vector<Attribute> important{};

  void parse(std::string_view text) {
    normal.clear();
    important.clear();
    while (!text.empty()) {
      std::string_view value = take_item(text, ";");
      const Key name = keyword(take_item(value, ":"));
      const std::size_t mark = value.rfind('!');
      const bool stressed =
          mark != std::string_view::npos && keyword(value.substr(mark + 1)) == "important"_key;
      (stressed ? important : normal)
          .push_back({name, trim(stressed ? value.substr(0, mark) : value)});
    }
  }
};

/// All the rules of a document. Each is filed under an id, a class or a tag that it needs, so an
/// element is tried only against the few that could match it.
class StyleSheet {
 public:
  StyleSheet(Omissions& omissions, Budget& steps) : omissions_(omissions), steps_(steps) {}

  void add(std::string css, std::string_view media) {
    if (media_applies(media)) add_rules(without_comments(texts_.emplace_back(std::move(css))), 0);
  }

  /// Finds the rules for `element`, and spends the steps that applying them takes.
  void match(const Element& element) {
    matched_.clear();
    if (rules_.empty()) return;
    const auto try_file = [&](Key key) {
      const auto file = rules_.find(key);
      if (file == rules_.end()) return;
      for (const Rule& rule : file->second) {
        if (!Matcher(steps_).matches(rule.selector.conditions, element)) continue;
        // Unlike a test, a declaration takes memory.
        steps_.spend((rule.block->normal.size() + rule.block->important.size()) * 4);
        matched_.push_back(&rule);
      }
    };
    try_file(""_key);
    try_file(element.tag);
    if (const auto id = element.find("id"_key)) try_file(key_of(*id));
    for (std::string_view classes = element["class"_key]; !classes.empty();)
      try_file(key_of(take_word(classes)));
    std::sort(matched_.begin(), matched_.end(), [](const Rule* a, const Rule* b) {
      return std::pair(a->selector.specificity, a->order) <
             std::pair(b->selector.specificity, b->order);
    });
  }

  /// Appends the declarations for `element` to `out`, from the weakest to the strongest.
  void cascade(const Element& element, std::vector<Attribute>& out) {
    match(element);
    own_.parse(without_comments(element["style"_key]));
    for (const auto list : {&Block::normal, &Block::important}) {
      for (const Rule* rule : matched_) {
        const std::vector<Attribute>& declarations = rule->block->*list;
        out.insert(out.end(), declarations.begin(), declarations.end());
      }
      out.insert(out.end(), (own_.*list).begin(), (own_.*list).end());
    }
  }

 private:
  struct Rule {
    Selector selector;
    const Block* block;
    std::size_t order;
  };

  std::string_view without_comments(std::string_view css) {
    if (css.find("/*") == std::string_view::npos) return css;
    std::string& text = texts_.emplace_back();
    char quote = 0;
    for (std::size_t i = 0; i < css.size(); ++i) {
      if (quote == 0 && css.substr(i, 2) == "/*") {
        i = std::min(css.find("*/", i + 2), css.size()) + 1;
        continue;
      }
      if (css[i] == quote) {
        quote = 0;
      } else if (quote == 0 && (css[i] == '"' || css[i] == '\'')) {
        quote = css[i];
      }
      text += css[i];
    }
    return text;
  }

  /// The picture is one on a screen, in a light colour scheme.
  bool media_applies(std::string_view queries) {
    if (trim(queries).empty()) return true;
    while (!queries.empty()) {
      const std::string_view query = take_item(queries, ",");
      const auto has = [query](std::string_view word) {
        return query.find(word) != std::string_view::npos;
      };
      if (is_one_of(keyword(query), {"all"_key, "screen"_key}) ||
          (has("prefers-color-scheme") && has("light"))) {
        return true;
      }
      if (keyword(query) != "print"_key && !has("prefers-")) omissions_.emplace("@media");
    }
    return false;
  }

  void add_rules(std::string_view css, int depth) {
    while (!(css = trim(css)).empty()) {
      if (css.starts_with("<!--") || css.starts_with("-->")) {
        css.remove_prefix(css[0] == '<' ? 4 : 3);
        continue;
      }
      const std::size_t end = find_outside(css, css[0] == '@' ? "{;" : "{");
      const bool has_block = end < css.size() && css[end] == '{';
      std::string_view head = trim(css.substr(0, end));
      css.remove_prefix(std::min(end + 1, css.size()));
      const std::string_view body = has_block ? take_item(css, "}") : "";
      if (!head.starts_with('@')) {
        add_rule(head, body);
        continue;
      }
      head.remove_prefix(1);
      const std::string_view name = take_identifier(head);
      constexpr int deepest = 8;  // Each level reads its text once more.
      if (keyword(name) == "media"_key && depth < deepest) {
        if (media_applies(head)) add_rules(body, depth + 1);
      } else if (!is_one_of(keyword(name),
                            {"charset"_key, "namespace"_key, "font-face"_key, "page"_key})) {
        omissions_.insert("@" + std::string(name));
      }
    }
  }

  void add_rule(std::string_view selectors, std::string_view body) {
    Block& block = blocks_.emplace_back();
    block.parse(body);
    while (!selectors.empty() && !body.empty()) {
      const std::string_view text = take_item(selectors, ",");
      auto selector = parse_selector(text);
      if (!selector) {
        omissions_.insert("selector " + std::string(text.substr(0, 60)));
        continue;
      }
      std::vector<Rule>& file = rules_[file_key(*selector)];
      file.push_back({std::move(*selector), &block, blocks_.size()});
    }
  }

  /// A word that every element which matches has as its id, a class or its tag; or the empty word.
  static Key file_key(const Selector& selector) {
    Key key = ""_key;
    bool by_name = false;
    for (const Condition& test : selector.conditions) {
      if (test.combinator != 0) {
        key = ""_key;
        by_name = false;
      }
      if (test.negated || by_name) continue;
      by_name = (test.name == "id"_key && test.match == '=') ||
                (test.name == "class"_key && test.match == '~');
      if (by_name) key = key_of(test.value);
      if (test.kind == Condition::Kind::tag) key = test.name;
    }
    return key;
  }

  Omissions& omissions_;
  Budget& steps_;
  std::deque<std::string> texts_;
  std::deque<Block> blocks_;
  std::unordered_map<Key, std::vector<Rule>> rules_;
  std::vector<const Rule*> matched_;
  Block own_;
};

}  // namespace limn::detail::svg
