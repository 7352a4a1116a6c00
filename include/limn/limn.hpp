/// The core of limn. It needs glm and Highway, and nothing to link but the system's threads.
#pragma once

#include <limn/batch/bake.hpp>
#include <limn/batch/evaluate.hpp>
#include <limn/batch/signed_distances.hpp>
#include <limn/core/image.hpp>
#include <limn/distance/fill_distance.hpp>
#include <limn/distance/nearest.hpp>
#include <limn/distance/ramp.hpp>
#include <limn/distance/signed_distance.hpp>
#include <limn/geometry/flatten.hpp>
#include <limn/geometry/measure.hpp>
#include <limn/geometry/path.hpp>
#include <limn/geometry/wire.hpp>
#include <limn/ink/board.hpp>
#include <limn/mesh/domain.hpp>
#include <limn/mesh/level_of_detail.hpp>
#include <limn/mesh/patch.hpp>
#include <limn/mesh/pipeline.hpp>
#include <limn/mesh/quadratics.hpp>
#include <limn/mesh/triangulate.hpp>
#include <limn/render/renderer.hpp>
#include <limn/scene/scene.hpp>
#include <limn/scene/stroke_geometry.hpp>
#include <limn/scene/stroke_mesh.hpp>
