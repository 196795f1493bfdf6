#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/error.hpp"
#include "diorama/pack.hpp"

namespace diorama {
namespace core {
struct RegistryNames;
}

/// A resolved name. It is good in the registry that gave it and in all that grow from that one;
/// elsewhere it means the same thing or nothing. The default key means nothing.
template <class Tag>
struct RegistryKey {
  std::uint32_t index = 0;
  std::uint32_t check = 0;

  constexpr explicit operator bool() const noexcept { return check != 0; }
  friend constexpr bool operator==(RegistryKey, RegistryKey) = default;
};
using Trait = RegistryKey<struct TraitInfo>;
using Field = RegistryKey<struct FieldInfo>;

/// What a registry knows of a trait's field.
struct FieldInfo {
  Field key;
  Trait trait;
  const FieldSchema* schema = nullptr;
  /// Whether its values can hold entities.
  bool refers = false;
  /// Whether it is one of the fields of its trait's index.
  bool indexed = false;
  /// Stands for the trait's and the field's names in the state hash.
  std::uint64_t salt = 0;
  /// As for its trait.
  bool watched = false;
};

/// What a registry knows of a trait.
struct TraitInfo {
  Trait key;
  /// The shortest name that finds it: bare, or `pack:trait` if a story's own trait has taken that.
  std::string name;
  /// `pack:trait`, or the bare name of a story's own trait.
  std::string full_name;
  std::string pack;
  std::shared_ptr<const TraitSchema> schema;
  /// In the schema's order.
  std::vector<Field> fields;
  /// For an open trait, the map that holds the fields which the schema does not list.
  Field extras;
  std::vector<Field> index_fields;
  std::vector<Trait> required_traits;
  std::vector<Trait> excluded_traits;
  std::uint64_t salt = 0;
  /// Whether some pack has it in `Pack::watched`.
  bool watched = false;
};

/// A field and a value for it.
struct FieldValue {
  Field field;
  Value value;

  friend bool operator==(const FieldValue&, const FieldValue&) = default;
};

/// A prototype with all that it inherits filled in. Immutable, and shared by its instances.
struct Prototype {
  std::string ref;
  std::string type;
  /// Sorted by `index`.
  std::vector<Trait> traits;
  /// The fields that it states, its name and tags among them, sorted by `field.index`.
  std::vector<FieldValue> settings;
  /// Whether one of its traits allows it only one instance in a world.
  bool single_instance = false;

  [[nodiscard]] const Value* find(Field field) const noexcept;
  [[nodiscard]] bool has(Trait trait) const noexcept;
};

/// A trait's or a field's name as a constant, which each registry resolves once and remembers.
/// Give it static storage: `inline const FieldName kOpen{"fiction:openable", "open"};`.
template <class Key>
class StaticName {
 public:
  constexpr explicit StaticName(std::string_view trait, std::string_view field = {}) noexcept
      : trait_(trait), field_(field) {}
  [[nodiscard]] std::string_view trait() const noexcept { return trait_; }
  [[nodiscard]] std::string_view field() const noexcept { return field_; }

 private:
  friend class Registry;
  std::string_view trait_;
  std::string_view field_;
  mutable std::atomic<std::uint32_t> ticket_{0};
};
using TraitName = StaticName<Trait>;
using FieldName = StaticName<Field>;

/// Every entity has the trait `core:entity`. Its fields are the entity's own name, key and so on,
/// so that code which reads, compares or merges fields needs no second way for those.
namespace intrinsic {
inline constexpr std::string_view trait_name = "core:entity";
inline constexpr Trait trait{0, 1};
inline constexpr Field name{0, 1};
inline constexpr Field key{1, 1};
inline constexpr Field uuid{2, 1};
inline constexpr Field tags{3, 1};
inline constexpr Field attributes{4, 1};
inline constexpr Field relations{5, 1};
}  // namespace intrinsic

/// An immutable set of schemas, types and prototypes, which any number of worlds and threads share.
/// What it returns lives as long as it does.
class Registry {
 public:
  using Ptr = std::shared_ptr<const Registry>;

  /// The registry with only the core's own pack: the standard types, and the trait `identity`.
  [[nodiscard]] static Result<Ptr> core();

  /// This registry with `pack` added, or merged into the pack of the same name. The result is
  /// validated whole. A trait that is stated again may gain fields and accept more values, but
  /// must keep the meaning of what is stored; a prototype that is stated again is replaced.
  [[nodiscard]] Result<Ptr> with(Pack pack) const;
  /// As `with` for each, in an order that their dependencies allow; no two may have one name.
  /// Prototypes are validated once all are in, so those of two packs can refer to each other.
  [[nodiscard]] Result<Ptr> with_all(std::vector<Pack> packs) const;

  /// By bare name or `pack:trait`. A story's own trait wins over a pack's of the same name.
  [[nodiscard]] Result<Trait> trait(std::string_view name) const;
  [[nodiscard]] Result<Field> field(std::string_view trait, std::string_view field) const;
  /// As above, with the default key for a miss.
  [[nodiscard]] Trait find_trait(std::string_view name) const noexcept;
  [[nodiscard]] Field find_field(Trait trait, std::string_view field) const noexcept;
  template <class Key>
  [[nodiscard]] Key resolve(const StaticName<Key>& name) const noexcept {
    const std::uint32_t ticket = name.ticket_.load(std::memory_order_relaxed);
    const std::uint64_t known = remembered_[ticket].load(std::memory_order_relaxed);
    if (known == 0) return remember(name);
    return {static_cast<std::uint32_t>(known), static_cast<std::uint32_t>(known >> kCheckShift)};
  }

  /// Nullptr for a key that means nothing here.
  [[nodiscard]] const TraitInfo* info(Trait trait) const noexcept { return at(traits_, trait); }
  [[nodiscard]] const FieldInfo* info(Field field) const noexcept { return at(fields_, field); }
  /// In the order of their keys, `core:entity` first.
  [[nodiscard]] std::span<const TraitInfo> traits() const noexcept { return traits_; }
  [[nodiscard]] std::span<const FieldInfo> fields() const noexcept { return fields_; }

  /// In the order of installation, `core` first.
  [[nodiscard]] std::span<const std::shared_ptr<const Pack>> packs() const noexcept {
    return packs_;
  }
  [[nodiscard]] const Pack* find_pack(std::string_view name) const noexcept;
  /// What that pack's `prepare` made of this registry, or null.
  [[nodiscard]] const std::shared_ptr<const void>& prepared(std::string_view pack) const noexcept;

  /// The letter that begins the IDs of a type: `o` unless a pack says otherwise.
  [[nodiscard]] char prefix(std::string_view type) const noexcept;

  /// Sorted by ref.
  [[nodiscard]] std::span<const std::shared_ptr<const Prototype>> prototypes() const noexcept;
  [[nodiscard]] std::shared_ptr<const Prototype> find_prototype(
      std::string_view ref) const noexcept;
  [[nodiscard]] Result<std::shared_ptr<const Prototype>> prototype(std::string_view ref) const;
  /// What `def` would be here, without adding it: an older version that a save's instances keep.
  [[nodiscard]] Result<std::shared_ptr<const Prototype>> version_of(PrototypeDef def) const;

 private:
  friend class RegistryBuilder;
  friend struct RegistryAccess;
  using Prototypes = std::vector<std::shared_ptr<const Prototype>>;
  static constexpr std::size_t kTickets = 512;
  static constexpr unsigned kCheckShift = 32;

  template <class Info>
  static const Info* at(const std::vector<Info>& infos, RegistryKey<Info> key) noexcept {
    return key.index < infos.size() && infos[key.index].key == key ? &infos[key.index] : nullptr;
  }
  Trait remember(const TraitName& name) const noexcept;
  Field remember(const FieldName& name) const noexcept;
  void remember(std::atomic<std::uint32_t>& ticket, std::uint64_t key) const noexcept;

  /// A number that the process never repeats for each registry that it grew from, and its own.
  std::vector<std::uint64_t> lineage_;
  std::vector<TraitInfo> traits_;
  std::vector<FieldInfo> fields_;
  std::vector<std::shared_ptr<const Pack>> packs_;
  /// Only for the packs that made something.
  std::vector<Extension> prepared_;
  /// One letter for each type.
  std::string prefixes_;
  std::shared_ptr<const Prototypes> prototypes_;
  std::shared_ptr<const core::RegistryNames> names_;
  std::vector<Field> referring_fields_;
  /// By ticket. Ticket 0 is never filled, so a name without a ticket is looked up.
  mutable std::array<std::atomic<std::uint64_t>, kTickets> remembered_{};
};

/// A trait, given by key, by name or by static name, for calls that take any of them.
class TraitRef {
 public:
  TraitRef(Trait key) noexcept : key_(key) {}
  TraitRef(std::string_view name) noexcept : name_(name) {}
  TraitRef(const char* name) noexcept : name_(name) {}
  TraitRef(const std::string& name) noexcept : name_(name) {}
  TraitRef(const TraitName& name) noexcept : name_(name.trait()), constant_(&name) {}

  /// The default key if `registry` has no such trait.
  [[nodiscard]] Trait find(const Registry& registry) const noexcept {
    if (constant_ != nullptr) return registry.resolve(*constant_);
    return key_ ? key_ : registry.find_trait(name_);
  }
  [[nodiscard]] std::string_view name() const noexcept { return name_; }

 private:
  Trait key_;
  std::string_view name_;
  const TraitName* constant_ = nullptr;
};

}  // namespace diorama
