#pragma once

#include <vector>

#include "content.hpp"

namespace diorama::mud {

/// An instance of an affect that counts.
struct Influence {
  const AffectDef* def = nullptr;
  Entity source{};
  double magnitude = 1;
  std::int64_t stacks = 1;
  bool from_gear = false;

  [[nodiscard]] double scale() const noexcept { return magnitude * static_cast<double>(stacks); }
};

/// Those applied, in order, and then those of gear; without any that a stronger one eclipses.
[[nodiscard]] std::vector<Influence> influences_on(const WorldModel& world, const Content& content,
                                                   Entity entity);

/// One entity's numbers. It is good until its bases, gear or affects change.
class Sheet {
 public:
  Sheet(const WorldModel& world, const Content& content, Entity entity);

  [[nodiscard]] double attribute(std::string_view name);
  [[nodiscard]] std::int64_t maximum(const ResourceDef& resource);
  [[nodiscard]] std::int64_t amount(const ResourceDef& resource);

 private:
  [[nodiscard]] double modified(const AttributeDef& attribute, double base) const;

  const WorldModel& world_;
  const Content& content_;
  Entity entity_;
  std::vector<Influence> influences_;
  std::vector<Entity> equipment_;
  /// By attribute. NaN until it is worked out.
  std::vector<double> values_;
};

}  // namespace diorama::mud
