// Compares the tessellator with Mesa's software OpenGL, read back through transform feedback.
#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <doctest/doctest.h>
#include <limn/mesh/patch.hpp>
#include <string>
#include <vector>
#include "support/random.hpp"

/// An OpenGL function by name: the library exports only the oldest ones.
#define GL_CALL(name) reinterpret_cast<decltype(&(name))>(OSMesaGetProcAddress(#name))

namespace limn {
namespace {

struct Levels {
  std::array<float, 4> outer{};
  std::array<float, 2> inner{};
};

/// A context with a program that passes on the coordinates of each tessellated vertex.
class Mesa {
 public:
  explicit Mesa(const std::string& layout) {
    const std::array attributes{OSMESA_PROFILE, OSMESA_CORE_PROFILE, OSMESA_CONTEXT_MAJOR_VERSION,
                                4, 0};
    context_ = OSMesaCreateContextAttribs(attributes.data(), nullptr);
    REQUIRE(context_ != nullptr);
    REQUIRE(OSMesaMakeCurrent(context_, &pixel_, GL_UNSIGNED_BYTE, 1, 1) == GL_TRUE);
    use_program(layout);
    GLuint name = 0;
    GL_CALL(glGenVertexArrays)(1, &name);
    GL_CALL(glBindVertexArray)(name);
    GL_CALL(glGenBuffers)(1, &name);
    GL_CALL(glBindBufferBase)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, name);
    GL_CALL(glBufferData)(GL_TRANSFORM_FEEDBACK_BUFFER, 1 << 20, nullptr, GL_STREAM_READ);
    GL_CALL(glGenQueries)(1, &query_);
    GL_CALL(glPatchParameteri)(GL_PATCH_VERTICES, 1);
    glEnable(GL_RASTERIZER_DISCARD);
  }
  Mesa(const Mesa&) = delete;
  Mesa& operator=(const Mesa&) = delete;
  ~Mesa() { OSMesaDestroyContext(context_); }

  /// The (u, v) of each corner of each primitive, which has one, two or three.
  [[nodiscard]] std::vector<Point> tessellate(const Levels& levels, std::size_t corners) const {
    constexpr std::array<GLenum, 3> primitives{GL_POINTS, GL_LINES, GL_TRIANGLES};
    GL_CALL(glPatchParameterfv)(GL_PATCH_DEFAULT_OUTER_LEVEL, levels.outer.data());
    GL_CALL(glPatchParameterfv)(GL_PATCH_DEFAULT_INNER_LEVEL, levels.inner.data());
    GL_CALL(glBeginQuery)(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query_);
    GL_CALL(glBeginTransformFeedback)(primitives[corners - 1]);
    glDrawArrays(GL_PATCHES, 0, 1);
    GL_CALL(glEndTransformFeedback)();
    GL_CALL(glEndQuery)(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    GLuint count = 0;
    GL_CALL(glGetQueryObjectuiv)(query_, GL_QUERY_RESULT, &count);
    std::vector<glm::vec2> read(count * corners);
    const auto bytes = static_cast<GLsizeiptr>(read.size() * sizeof(glm::vec2));
    GL_CALL(glGetBufferSubData)(GL_TRANSFORM_FEEDBACK_BUFFER, 0, bytes, read.data());
    REQUIRE(glGetError() == GL_NO_ERROR);
    return {read.begin(), read.end()};
  }

 private:
  static void use_program(const std::string& layout) {
    const GLuint program = GL_CALL(glCreateProgram)();
    const auto attach = [&](GLenum stage, const std::string& body) {
      const std::array text{"#version 400 core\n", body.c_str()};
      const GLuint shader = GL_CALL(glCreateShader)(stage);
      GL_CALL(glShaderSource)(shader, 2, text.data(), nullptr);
      GL_CALL(glCompileShader)(shader);
      GL_CALL(glAttachShader)(program, shader);
    };
    attach(GL_VERTEX_SHADER, "void main() { gl_Position = vec4(0); }");
    attach(GL_TESS_EVALUATION_SHADER,
           "layout(" + layout + ") in; out vec2 at; void main() { at = gl_TessCoord.xy; }");
    const char* const captured = "at";
    GL_CALL(glTransformFeedbackVaryings)(program, 1, &captured, GL_INTERLEAVED_ATTRIBS);
    GL_CALL(glLinkProgram)(program);
    GL_CALL(glUseProgram)(program);
    REQUIRE(glGetError() == GL_NO_ERROR);
  }

  OSMesaContext context_ = nullptr;
  std::uint32_t pixel_ = 0;
  GLuint query_ = 0;
};

template <class Coordinates>
std::vector<Point> corners_of(const Patch<Coordinates>& patch) {
  std::vector<Point> corners;
  corners.reserve(patch.indices.size());
  for (const std::uint32_t index : patch.indices) corners.emplace_back(patch.points[index]);
  return corners;
}

std::vector<Point> ours(const std::string& domain, const Levels& levels, Spacing spacing,
                        Output output) {
  const auto [a, b, c, d] = levels.outer;
  const auto [u, v] = levels.inner;
  if (domain == "triangles")
    return corners_of(tessellate_triangle({{a, b, c}, u, spacing, output}));
  if (domain == "quads")
    return corners_of(tessellate_quad({{a, b, c, d}, {u, v}, spacing, output}));
  return corners_of(tessellate_isolines({a, b, spacing, output}));
}

/// The specification leaves open where short segments go, so positions are `fixed` only by levels
/// that make none.
Levels random_levels(test::Random& random, Spacing spacing, bool fixed) {
  const auto level = [&] {
    // Sixteenths, as Mesa rounds levels to fixed point.
    const int sixteenths = 1 + random.below(random.below(10) == 0 ? 70 * 16 : 9 * 16);
    if (!fixed || spacing == Spacing::integer) return static_cast<float>(sixteenths) / 16;
    const int pairs = sixteenths / 32;
    return static_cast<float>(2 * pairs + (spacing == Spacing::fractional_odd ? 3 : 2));
  };
  Levels levels{{level(), level(), level(), level()}, {level(), level()}};
  if (random.below(10) == 0) {
    const std::array discarding{0.0F, -1.0F, std::nanf("")};
    levels.outer[static_cast<std::size_t>(random.below(4))] =
        discarding[static_cast<std::size_t>(random.below(3))];
  }
  return levels;
}

double furthest_from(const std::vector<Point>& points, const std::vector<Point>& others) {
  double furthest = 0;
  for (const Point& point : points) {
    double nearest = 1;
    for (const Point& other : others) nearest = std::min(nearest, glm::distance(point, other));
    furthest = std::max(furthest, nearest);
  }
  return furthest;
}

double signed_area(const std::vector<Point>& corners) {
  double area = 0;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    area += detail::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]) / 2;
  }
  return area;
}

void compare(const std::string& domain, Spacing spacing, Output output) {
  constexpr std::array spacings{", equal_spacing", ", fractional_odd_spacing",
                                ", fractional_even_spacing"};
  // OpenGL's v runs up, so its counter-clockwise is our clockwise.
  constexpr std::array outputs{", ccw", ", cw", "", ", point_mode"};
  const std::string layout = domain + spacings[static_cast<std::size_t>(spacing)] +
                             outputs[static_cast<std::size_t>(output)];
  const std::size_t corners = output == Output::points ? 1 : output == Output::lines ? 2 : 3;
  const Mesa mesa(layout);
  test::Random random(5);
  for (int i = 0; i < 60; ++i) {
    INFO(layout, ", case ", i);
    const bool fixed = i % 2 == 0;
    const Levels levels =
        i == 1 ? Levels{{1, 1, 1, 1}, {1, 1}} : random_levels(random, spacing, fixed);
    const std::vector<Point> expected = mesa.tessellate(levels, corners);
    const std::vector<Point> actual = ours(domain, levels, spacing, output);
    CHECK(actual.size() == expected.size());
    if (corners == 3) CHECK(signed_area(actual) == doctest::Approx(signed_area(expected)));
    if (corners == 1 && fixed) {
      // Mesa's step is rounded to 16 bits, and up to 32 steps add up along half of an edge.
      constexpr double rounding = 32 * 0x1p-16;
      CHECK(furthest_from(actual, expected) < rounding);
      CHECK(furthest_from(expected, actual) < rounding);
    }
  }
}

TEST_CASE("counts, winding and fixed positions agree with Mesa") {
  for (const Spacing spacing :
       {Spacing::integer, Spacing::fractional_odd, Spacing::fractional_even}) {
    for (const Output output : {Output::clockwise, Output::counter_clockwise, Output::points}) {
      compare("triangles", spacing, output);
      compare("quads", spacing, output);
    }
    compare("isolines", spacing, Output::lines);
    compare("isolines", spacing, Output::points);
  }
}

}  // namespace
}  // namespace limn

// OSMesa keeps its frame buffer after its context is destroyed, and its own threads race.
// NOLINTBEGIN(readability-identifier-naming): the sanitizers ask for these names.
extern "C" const char* __lsan_default_suppressions() { return "leak:libOSMesa"; }
extern "C" const char* __tsan_default_suppressions() { return "race:libOSMesa"; }
// NOLINTEND(readability-identifier-naming)
