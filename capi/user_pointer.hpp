#pragma once

#include <memory>

namespace diorama::capi {

/// A callback's `user` pointer, for as long as the library may pass it on. `dio_on_release` tells
/// the host when the last of these for one pointer has gone.
class UserPointer {
 public:
  explicit UserPointer(void* user);

  [[nodiscard]] void* get() const noexcept { return shared_.get(); }
  [[nodiscard]] const std::shared_ptr<void>& shared() const noexcept { return shared_; }

 private:
  std::shared_ptr<void> shared_;
};

}  // namespace diorama::capi
