/// Walks a document and draws it. The methods are defined by topic, in the headers named below.
///
/// References let a small file draw without bound, so what they draw is charged against a limit.
/// Before the charge has grown large, the whole walk is rehearsed with no scene, and with the cost
/// of each target remembered. A file that would pass the limit is refused there, at little cost.
///
/// The walk is recursive, and a `Context` is large. So the methods with one on their stack are kept
/// from being inlined into those that a plain group passes through.
#pragma once

#include <functional>
#include <limn/io/svg/canvas.hpp>
#include <limn/io/svg/context.hpp>
#include <limn/io/svg/document.hpp>
#include <limn/io/svg/options.hpp>
#include <memory>
#include <unordered_map>

namespace limn::detail::svg {

/// A gradient or a pattern, with what it takes from the others along its `href`.
struct Template {
  std::vector<Attribute> attributes{};
  const Element* parent_of_content = nullptr;
  std::vector<Stop> stops{};

  std::string_view operator[](Key name) const { return Element{.attributes = attributes}[name]; }
};

/// The paint that a server gave last, which the next shape can share if it is in the same place.
struct ServedPaint {
  Rect<> box{};
  Point viewport{0, 0};
  std::optional<Paint> paint{};
};

/// The picture of an `image` element.
struct Embedded {
  Scene scene{};
  Point size{0, 0};
  std::uint64_t weight = 0;
  bool overflows = false;  ///< Whether it may draw beyond its size.
};

/// A clip that is one path, and the same for every element in one viewport.
struct KeptClip {
  Path outline{};
  FillRule rule = FillRule::non_zero;
  Point viewport{0, 0};
};

struct Filter;
struct Vertex;

class Reader {
 public:
  Reader(const Document& document, const SvgOptions& options, Omissions& omissions, Usage& usage)
      : document_(document),
        options_(options),
        omissions_(omissions),
        usage_(usage),
        root_level_(usage.levels.spent),
        states_(document.size()) {}

  /// Draws the document into `scene`, which is null in a rehearsal, and returns its size.
  Point read(Scene* scene);

 private:
  using Body = std::function<void()>;

  /// The bounding box of the element being drawn, which is measured only if something asks.
  using Box = std::function<Rect<>()>;

  struct State {
    bool active = false;     ///< Whether it is being drawn, so that a reference to it is a cycle.
    std::uint64_t cost = 0;  ///< In a rehearsal, what drawing it by reference was charged.
  };

  // structure.hpp
  [[nodiscard]] Context initial_context() const;
  const Context& context_in_place(const Element& element);
  Context content_context(const Element& element, const Context& user);
  Point natural_size(const Context& context);
  [[nodiscard]] bool passes_conditions(const Element& element) const;
  void draw_children(const Element& parent, const Context& context);
  bool apply_transform(const Element& element, Context& context);
  void draw_element(const Element& element, const Context& outer);
  void draw_content(const Element& element, const Context& context);
  void draw_use(const Element& use, const Context& context);
  void draw_viewport(const Element& element, const Context& context);
  Rect<> bounds_of(const Element& element, const Context& context, bool with_strokes = false);

  // references.hpp
  void rehearse();
  void charge(std::uint64_t bytes);
  [[nodiscard]] Scoped<std::uint64_t> descend(std::size_t levels);
  bool is_cycle(const Element& target);
  void follow(const Element& target, const Body& body);
  Scene record(const Body& body);
  Scene record(const Element& target, const Body& body);

  // effects.hpp
  void draw_with_effects(const Element& element, const Context& context);
  void draw_layered(const Element& element, const Context& context, bool layer);
  void draw_clipped(const Context& context, const Box& box, const Body& body);
  void draw_masked(const Context& context, const Box& box, const Body& body);
  std::optional<Filter> filter_of(const Element& filter, const Context& context, const Box& box);
  void draw_filtered(const Element& element, std::string_view list, const Context& context,
                     const Box& box, const Body& body);
  void draw_stack(const Filter& filter, const Transform& transform, const Body& body);

  // painting.hpp
  void draw_shape(const Element& shape, const Context& context);
  void draw_outline(const Path& path, const Context& context, const Box& box, const Element* shape);
  void measure(const Path& path, const Context& context);
  void draw_markers(const Path& path, const Element& shape, const Context& context);
  void draw_marker(std::string_view address, const Vertex& vertex, const Context& context);

  // paint_servers.hpp
  std::optional<Paint> paint_of(const PaintValue& value, float opacity, const Context& context,
                                const Box& box);
  const Template& template_of(const Element& server);
  std::vector<Stop> stops_of(const Element& gradient);
  std::optional<Paint> serve(const Element& server, const Context& context, const Box& box,
                             float opacity);
  std::optional<Paint> pattern_paint(const Element& pattern, const Context& context,
                                     const Rect<>& box);

  // images.hpp
  Embedded load_embedded(const Element& image, bool pixelated);
  void draw_image(const Element& image, const Context& context);

  // text.hpp
  void draw_text(const Element& text, const Context& context);

  const Document& document_;
  const SvgOptions& options_;
  Omissions& omissions_;
  Usage& usage_;
  std::uint64_t root_level_;
  std::vector<State> states_;
  Canvas canvas_;
  Rect<>* measured_ = nullptr;  ///< While measuring, the box that shapes widen.
  bool measure_strokes_ = false;
  bool rehearsing_ = false;
  bool rehearsed_ = false;
  bool referred_ = false;  ///< Whether what is being drawn was reached through a reference.
  std::size_t cycles_ = 0;
  double rem_ = 16;
  Path spare_path_;
  std::unordered_map<const Element*, Path> paths_;
  std::unordered_map<const Element*, Rect<>> transform_boxes_;
  std::unordered_map<const Element*, KeptClip> clips_;
  std::unordered_map<const Element*, Context> contexts_;
  std::unordered_map<const Element*, Template> templates_;
  std::unordered_map<const Element*, ServedPaint> paints_;
  std::unordered_map<const Element*, Embedded> images_;
};

}  // namespace limn::detail::svg
