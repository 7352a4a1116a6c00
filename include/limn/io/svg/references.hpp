/// Follows references, ends their cycles, and charges what they draw against the limit.
#pragma once

#include <limn/io/svg/reader.hpp>

namespace limn::detail::svg {

/// Walks the whole document with no scene, unless that was done or is being done.
[[gnu::noinline]] inline void Reader::rehearse() {
  if (rehearsing_ || std::exchange(rehearsed_, true)) return;
  Usage trial;
  trial.levels.spent = root_level_;
  Reader(document_, options_, omissions_, trial).read(nullptr);
}

inline void Reader::charge(std::uint64_t bytes) {
  // Few real files refer to more than this, and it is little to have built before a refusal.
  constexpr std::uint64_t unrehearsed_bytes = 1 << 22;
  usage_.references.spend(bytes);
  if (usage_.references.spent >= unrehearsed_bytes) rehearse();
}

inline Scoped<std::uint64_t> Reader::descend(std::size_t levels) {
  // A rehearsal that began deep in the walk would need its stack twice over.
  constexpr std::uint64_t unrehearsed_levels = 128;
  if (usage_.levels.spent > unrehearsed_levels) rehearse();
  return usage_.descend(levels);
}

inline bool Reader::is_cycle(const Element& target) {
  const bool active = states_[target.index].active;
  if (active) ++cycles_;
  return active;
}

/// Calls `body`, which draws `target` for something that refers to it.
inline void Reader::follow(const Element& target, const Body& body) {
  State& state = states_[target.index];
  if (state.cost != 0) return charge(state.cost);
  const auto levels = descend(heavy_levels);
  const Scoped referred(referred_, true);
  // A shape leads to no more content, and its own mask may well show it.
  const Scoped active(state.active, !target.is_shape());
  const std::uint64_t bytes = usage_.references.spent;
  const std::size_t cycles = cycles_;
  body();
  // Where a cycle was cut, the cost depends on the way here.
  if (rehearsing_ && cycles_ == cycles) state.cost = usage_.references.spent - bytes;
}

/// Calls `body`, and returns what it drew as a scene of its own.
inline Scene Reader::record(const Body& body) {
  Scene scene;
  const Scoped canvas(canvas_, Canvas(rehearsing_ ? nullptr : &scene));
  const Scoped referred(referred_, true);
  body();
  canvas_.settle();
  return scene;
}

inline Scene Reader::record(const Element& target, const Body& body) {
  return record([&] {
    charge(target.weight);
    follow(target, body);
  });
}

}  // namespace limn::detail::svg
