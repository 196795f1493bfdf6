#pragma once

#include <string_view>
#include <utility>

namespace diorama {

/// While it lives, notices whether this thread asks any world for one variable by its name.
class VariableWatch {
 public:
  explicit VariableWatch(std::string_view name) noexcept
      : name_(name), outer_(std::exchange(innermost_, this)) {}
  VariableWatch(const VariableWatch&) = delete;
  VariableWatch& operator=(const VariableWatch&) = delete;
  ~VariableWatch() { innermost_ = outer_; }

  [[nodiscard]] bool was_read() const noexcept { return was_read_; }

  static void note_read(std::string_view name) noexcept {
    for (VariableWatch* watch = innermost_; watch != nullptr; watch = watch->outer_)
      watch->was_read_ |= watch->name_ == name;
  }

 private:
  static inline thread_local VariableWatch* innermost_ = nullptr;

  std::string_view name_;
  VariableWatch* outer_;
  bool was_read_ = false;
};

}  // namespace diorama
