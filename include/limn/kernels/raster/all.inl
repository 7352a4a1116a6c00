/// The raster kernels, each after those that it uses.

// clang-format off
#include <limn/kernels/raster/streams.inl>
#include <limn/kernels/raster/flatten.inl>
#include <limn/kernels/raster/bands.inl>
#include <limn/kernels/raster/windings.inl>
#include <limn/kernels/raster/fill.inl>
#include <limn/kernels/raster/solid.inl>
#include <limn/kernels/raster/rectangle.inl>
#include <limn/kernels/raster/joints.inl>
#include <limn/kernels/raster/footprints.inl>
#include <limn/kernels/raster/slabs.inl>
#include <limn/kernels/raster/corners.inl>
#include <limn/kernels/raster/stroke.inl>
#include <limn/kernels/raster/seamless.inl>
#include <limn/kernels/raster/transfer.inl>
// clang-format on
