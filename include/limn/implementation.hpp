/// With `LIMN_COMPILE_ONCE`, include this in exactly one source file. It holds the renderer, the
/// kernels and the heavier geometry, which the other files then only declare.
#pragma once

#include <limn/batch/baker.hpp>
#include <limn/batch/dispatch.hpp>
#include <limn/distance/fill_tracer.hpp>
#include <limn/ink/dispatch.hpp>
#include <limn/mesh/tessellator.hpp>
#include <limn/mesh/triangulator.hpp>
#include <limn/render/engine.hpp>
#include <limn/scene/mipmap_levels.hpp>
#include <limn/scene/stroke_shape.hpp>
