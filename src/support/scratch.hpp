#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>

namespace diorama {

/// Working memory for one call: on the stack while it fits, so that hot calls do not allocate.
template <std::size_t Bytes>
class Scratch {
 public:
  [[nodiscard]] std::pmr::memory_resource* resource() noexcept { return &arena_; }

 private:
  std::array<std::byte, Bytes> bytes_;
  std::pmr::monotonic_buffer_resource arena_{bytes_.data(), Bytes, std::pmr::new_delete_resource()};
};

}  // namespace diorama
