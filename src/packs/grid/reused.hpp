#pragma once

#include <memory>

#include "per_thread.hpp"

namespace diorama::grid {

/// Working storage that a thread keeps between calls, so that a turn need not allocate. It comes as
/// its last user left it. A host's rule that plays a fork meanwhile gets another.
template <class T>
class Reused {
 public:
  Reused() : shelf_(per_thread<std::unique_ptr<T>>()) {
    object_ = shelf_ != nullptr && *shelf_ ? std::move(*shelf_) : std::make_unique<T>();
  }
  Reused(const Reused&) = delete;
  Reused& operator=(const Reused&) = delete;
  ~Reused() {
    if (shelf_ != nullptr) *shelf_ = std::move(object_);
  }

  T& operator*() const noexcept { return *object_; }
  T* operator->() const noexcept { return object_.get(); }

 private:
  std::unique_ptr<T>* shelf_;
  std::unique_ptr<T> object_;
};

}  // namespace diorama::grid
