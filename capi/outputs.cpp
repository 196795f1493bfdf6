#include "outputs.hpp"

#include <memory>

#include "callbacks.hpp"
#include "per_thread.hpp"

namespace diorama::capi {

void deliver(char** output, const std::string& text) {
  void* copy = ::operator new(text.size() + 1);
  *output = static_cast<char*>(std::memcpy(copy, text.c_str(), text.size() + 1));
}

void deliver(const Bytes& output, const std::string& bytes) {
  deliver(output.bytes, bytes);
  if (output.size != nullptr) *output.size = bytes.size();
}

void deliver(dio_value** output, const Value& value) {
  *output = value.is_null() ? nullptr : reinterpret_cast<dio_value*>(new Value(value));
}

void deliver(char** text_output, const std::string& text, dio_value** report_output,
             const Value& report) {
  auto held = std::make_unique<Value>(report);
  if (text_output != nullptr) deliver(text_output, text);
  if (report_output != nullptr) *report_output = reinterpret_cast<dio_value*>(held.release());
}

void deliver(dio_world** output, WorldModel&& world) {
  auto made = std::make_unique<WorldModel>(std::move(world));
  Restriction::exempt(*made);
  *output = to_c(made.release());
}

void deliver(const List<dio_entity>& list, ScratchEntities&& entities) noexcept {
  static_assert(sizeof(Entity) == sizeof(dio_entity));
  const std::span<const Entity> all = entities.view();
  const std::size_t count = std::min(all.size(), list.capacity);
  if (count != 0) std::memcpy(list.items, all.data(), count * sizeof(dio_entity));
  *list.total = all.size();
}

ScratchEntities::ScratchEntities() noexcept {
  if (auto* spare = per_thread<std::vector<Entity>>()) entities_.swap(*spare);
  entities_.clear();
}

ScratchEntities::~ScratchEntities() {
  if (entities_.capacity() == 0) return;
  if (auto* spare = per_thread<std::vector<Entity>>()) entities_.swap(*spare);
}

}  // namespace diorama::capi

void dio_free(void* memory) { ::operator delete(memory); }
