#pragma once

// The bodies of WorldModel's templates. Include "diorama/world.hpp" instead.

#include "diorama/world.hpp"

namespace diorama {

namespace detail {

template <class T>
inline constexpr bool is_result = false;
template <class T>
inline constexpr bool is_result<Result<T>> = true;

/// Rolls back to the depth at which it was made, whatever way its scope is left.
class RollbackGuard {
 public:
  explicit RollbackGuard(WorldModel& world) noexcept
      : world_(world), depth_(world.transaction_depth()) {}
  RollbackGuard(const RollbackGuard&) = delete;
  RollbackGuard& operator=(const RollbackGuard&) = delete;
  ~RollbackGuard() {
    while (world_.transaction_depth() > depth_) (void)world_.rollback();
  }

  [[nodiscard]] Result<> commit() {
    if (world_.transaction_depth() == depth_ + 1) return world_.commit();
    return guarded([] { throw Error(ErrorCode::busy, "begin and commit are not paired"); });
  }

 private:
  WorldModel& world_;
  std::size_t depth_;
};

}  // namespace detail

template <class Body>
auto WorldModel::transact(Body&& body) {
  using Returned = std::invoke_result_t<Body>;
  using Outcome = std::conditional_t<detail::is_result<Returned>, Returned, Result<Returned>>;
  detail::RollbackGuard guard(*this);
  try {
    if (auto begun = begin(); !begun) return Outcome(tl::unexpected(begun.error()));
    Outcome outcome = [&]() -> Outcome {
      if constexpr (std::is_void_v<Returned>) {
        std::forward<Body>(body)();
        return {};
      } else {
        return std::forward<Body>(body)();
      }
    }();
    if (outcome) must(guard.commit());
    return outcome;
  } catch (...) {
    return Outcome(tl::unexpected(current_error()));
  }
}

template <TraitView T>
Result<T> WorldModel::get(Entity entity) const {
  if (!has<T>(entity)) return tl::unexpected(explain_miss(entity, detail::field_names<T>.back()));
  return guarded([&] {
    T fields{};
    detail::for_each_view<T>([&](std::size_t, auto field) {
      fields.*field.member = must(this->get(entity, field.member));
    });
    return fields;
  });
}

template <TraitView T>
Result<> WorldModel::attach(Entity entity, [[maybe_unused]] const T& fields) {
  try {
    std::array<FieldValue, detail::view_count<T>> values;
    detail::for_each_view<T>([&]<class M>(std::size_t position, FieldView<T, M> field) {
      values[position].value = Convert<M>::to(fields.*field.member);
    });
    return attach(entity, trait_of<T>, detail::field_names<T>, values);
  } catch (...) {
    return tl::unexpected(current_error());
  }
}

template <TraitView T, class M>
Result<M> WorldModel::get(Entity entity, M T::*member) const {
  const FieldName& name = field_of(member);
  const Value* value = peek(entity, registry().resolve(name));
  if (value == nullptr) return tl::unexpected(explain_miss(entity, name));
  return guarded([&] { return Convert<M>::from(*value); });
}

template <TraitView T, class M>
Result<> WorldModel::set(Entity entity, M T::*member, const std::type_identity_t<M>& value) {
  const FieldName& name = field_of(member);
  const Field field = registry().resolve(name);
  if (!field) return tl::unexpected(explain_miss(entity, name));
  try {
    return set(entity, field, Convert<M>::to(value));
  } catch (...) {
    return tl::unexpected(current_error());
  }
}

}  // namespace diorama
