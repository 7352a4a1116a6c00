/// Carries out a pass, sheet by sheet: all threads prepare figures, then all threads paint bands.
///
/// Each thread takes a fixed share of both. Bands share no pixels, so there are no locks, and a
/// thread meets the same work in every frame of a scene, so its memory never grows again.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <limn/render/bands/band_painter.hpp>
#include <limn/render/options.hpp>
#include <limn/render/prepare/preparer.hpp>
#include <limn/render/thread_pool.hpp>
#include <memory>
#include <vector>

namespace limn::detail {

class Rasterizer {
 public:
  explicit Rasterizer(const RendererOptions& options)
      : kernels_{options.simd}, threads_(options.threads), run_tasks_(options.run_tasks) {
    if (threads_ == 0)
      threads_ = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  }

  [[nodiscard]] Simd simd() const { return kernels_.simd; }

  void draw(const Pass& pass) {
    // An exception may have left sums behind in memory that must be zero between shapes.
    if (std::exchange(interrupted_, true)) workers_.clear();
    const int count = threads_for(pass);
    while (static_cast<int>(workers_.size()) < count)
      workers_.push_back(std::make_unique<Worker>());
    for (int y = pass.window.y0 & -sheet_side; y < pass.window.y1; y += sheet_side) {
      for (int x = pass.window.x0 & -sheet_side; x < pass.window.x1; x += sheet_side)
        draw_sheet(pass, Sheet(pass, x, y), count);
    }
    interrupted_ = false;
  }

 private:
  struct Worker {
    Preparer preparer;
    BandPainter painter;
    std::exception_ptr error;
  };

  /// Gives each thread at least some 100 microseconds of work, to pay for waking it.
  [[nodiscard]] int threads_for(const Pass& pass) const {
    constexpr std::size_t points_per_thread = 8000;
    constexpr std::size_t pixels_per_point = 40;
    const std::size_t enough = points_per_thread * static_cast<std::size_t>(threads_);
    std::size_t work = static_cast<std::size_t>(pass.window.width()) *
                       static_cast<std::size_t>(pass.window.height()) / pixels_per_point;
    for (std::size_t i = pass.first; threads_ > 1 && i < pass.end && work < enough; ++i) {
      work += pass.scene->draws()[i].path.points.size() + 10;
    }
    return std::max(1, static_cast<int>(std::min(work, enough) / points_per_thread));
  }

  /// A scene shares its paths, so each lies somewhere else in memory.
  [[gnu::always_inline]] static void prefetch_points(const PathView& path) {
    __builtin_prefetch(path.verbs.data());
    for (std::size_t i = 0; i < std::min<std::size_t>(path.points.size(), 48); i += 4)
      __builtin_prefetch(&path.points[i]);
  }

  void draw_sheet(const Pass& pass, const Sheet& sheet, int count) {
    const std::size_t size = pass.end - pass.first;
    figures_.resize(size);
    bands_.resize(size);
    // Runs long enough not to share cache lines, and short enough to share the work evenly.
    const auto shares = static_cast<std::size_t>(count);
    const std::size_t run = std::clamp<std::size_t>(size / (16 * shares), 2, 256);
    in_parallel(count, [&](Worker& worker, int index) {
      worker.preparer.begin(kernels_, pass, sheet);
      for (std::size_t first = static_cast<std::size_t>(index) * run; first < size;
           first += shares * run) {
        for (std::size_t i = first; i < std::min(first + run, size); ++i) {
          if (i + 3 < size) prefetch_points(pass.scene->draws()[pass.first + i + 3].path);
          Figure& figure = figures_[i];
          worker.preparer.prepare(pass.first + i, figure);
          bands_[i] = figure.action == Action::paint
                          ? bands_of(intersect(figure.bounds, sheet.area))
                          : no_bands;
        }
      }
    });
    if (!pass.scene->is_flat()) groups_.fit(pass, sheet, figures_, bands_);
    const PreparedSheet job{kernels_, pass, sheet, figures_, bands_};
    in_parallel(count, [&](Worker& worker, int index) {
      for (int band = sheet.area.y0 / band_height + index; band * band_height < sheet.area.y1;
           band += count) {
        worker.painter.paint(job, band);
      }
    });
  }

  template <class Work>
  void in_parallel(int count, const Work& work) {
    if (count == 1) return work(*workers_[0], 0);
    const std::function<void(int)> task = [this, &work](int index) {
      Worker& worker = *workers_[static_cast<std::size_t>(index)];
#ifdef __cpp_exceptions
      try {
        work(worker, index);
      } catch (...) {
        worker.error = std::current_exception();
      }
#else
      work(worker, index);
#endif
    };
    run_tasks_ ? run_tasks_(count, task) : pool_.run(count, task);
    for (const std::unique_ptr<Worker>& worker : workers_) {
      if (worker->error) std::rethrow_exception(worker->error);
    }
  }

  Kernels kernels_;
  int threads_;
  RunTasks run_tasks_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Buffer<Figure> figures_;
  Buffer<std::int32_t> bands_;
  GroupFitter groups_;
  bool interrupted_ = false;
  ThreadPool pool_;
};

}  // namespace limn::detail
