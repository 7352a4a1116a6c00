/// Takes back a call that throws half way, with no `try`, so that it builds without exceptions too.
#pragma once

#include <utility>

namespace limn::detail {

/// Calls `undo`, which must not throw, at the end of its scope unless it was dismissed.
template <class Undo>
class Rollback {
 public:
  explicit Rollback(Undo undo) : undo_(std::move(undo)) {}
  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;
  ~Rollback() {
    if (!dismissed_) undo_();
  }

  void dismiss() { dismissed_ = true; }

 private:
  Undo undo_;
  bool dismissed_ = false;
};

}  // namespace limn::detail
