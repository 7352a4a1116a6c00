/// Cuts a spine into dashes, which keep the widths and colours that the whole line has there.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limn/geometry/dash_pattern.hpp>
#include <limn/scene/spine_step.hpp>
#include <span>
#include <utility>
#include <vector>

namespace limn::detail {

inline void dash_run(SpineRun run, DashCursor cursor, std::vector<SpineStep>& out) {
  using Link = SpineStep::Link;
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  const bool wraps = run[0].link == Link::closed && run[0].seen && cursor.on();
  bool down = false;
  for (const SpineStep& step : run) {
    if (!step.seen) cursor.skip(step.length);
    down &= step.seen;
    for (double done = 0; step.seen;) {
      const bool ends = cursor.left() < step.length - done;
      const double until = ends ? done + cursor.left() : step.length;
      if (cursor.on() && (until > done || !down)) {
        out.push_back(step.part(done, until));
        if (!std::exchange(down, true)) out.back().link = Link::open;
      }
      if (!ends) {
        cursor.use(step.length - done);
        break;
      }
      done = until;
      cursor.next();
      down = false;
    }
  }
  if (!wraps || !down) return;
  // The last dash of a closed contour runs on into its first.
  const auto begin = out.begin() + first;
  const auto second = end_of_run(begin, out.end());
  begin->link = second == out.end() ? Link::closed : Link::corner;
  std::rotate(begin, second, out.end());
}

/// Appends the dashes of the steps that are seen. Each run begins at `start` in the pattern.
inline void dash_spine(std::span<const SpineStep> steps, const DashCursor& start,
                       std::vector<SpineStep>& out) {
  DashTally tally(start);
  for (const SpineStep& step : steps) {
    if (step.starts_run()) tally.begin_contour();
    tally.add(step.length, step.seen);
  }
  for_each_spine_run(steps, [&](SpineRun run) { dash_run(run, start, out); });
}

}  // namespace limn::detail
