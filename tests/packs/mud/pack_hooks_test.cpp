#include "diorama/fiction.hpp"
#include "support.hpp"

namespace diorama::test {

TEST_CASE("a pack prepares each registry, and can refuse one") {
  const auto count_prototypes = [](const Registry& registry) {
    return guarded([&]() -> std::shared_ptr<const void> {
      if (registry.find_prototype("bad")) throw Error(ErrorCode::invalid_value, "no");
      return std::make_shared<std::size_t>(registry.prototypes().size());
    });
  };
  WorldModel world = must(new_world({.packs = {{.name = "census", .prepare = count_prototypes}}}));
  const auto counted = [&] {
    return *std::static_pointer_cast<const std::size_t>(world.registry().prepared("census"));
  };
  must(world.checkpoint());
  must(world.define(PrototypeDef{"good"}));
  CHECK(code_of(world.define(PrototypeDef{"bad"})) == "invalid_value");
  CHECK(counted() == 1);
  must(world.undo());
  CHECK(counted() == 0);
  CHECK(world.registry().prepared("other") == nullptr);
}

TEST_CASE("a pack's rules come and go with the pack, and run after the host's") {
  const auto refusing = [](const char* reason, const char* verb) {
    return ActionRule{.verb = verb, .check = [reason](const WorldModel&, const Action&) {
                        return Result<Verdict>(Verdict(reason));
                      }};
  };
  WorldModel world = must(new_world());
  const Entity ann = must(world.create("Ann"));
  const auto reason = [&](const char* verb) {
    return std::string(must(check_action(world, {verb, ann})).reason());
  };
  must(add_rules(world, {.verbs = {{"sing"}}, .actions = {refusing("host", "sing")}}));
  must(world.checkpoint());
  const Rulebook rules{.verbs = {{"pray"}}, .actions = {refusing("pack", "")}};
  must(world.install(
      {.name = "law", .dependencies = {"fiction"}, .extensions = {pack_rules(rules)}}));
  CHECK(reason("sing") == "host");
  CHECK(reason("pray") == "pack");
  CHECK(code_of(add_rules(world, {.verbs = {{"pray"}}})) == "conflict");
  must(remove_rules(world, "story"));
  CHECK(reason("exit") == "pack");
  must(world.undo());
  CHECK(reason("exit") == "not_inside");
}

}  // namespace diorama::test
