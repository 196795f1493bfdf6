#include "exec/serve.hpp"
#include "support.hpp"

namespace diorama::test {

TEST_CASE("exec reaches the mud pack") {
  exec::Session session{must(open(project_file("tests/packs/mud/keep.world.json")))};
  const std::vector<std::pair<std::string_view, std::string_view>> exchanges{
      {R"(["affect", "Ann", "rage", "Bo"])", "true"},
      {R"(["stat", "Ann", "strength"])", "15.0"},
      {R"(["set_resource", "Ann", "hp", 90])", "90"},
      {R"(["tick"])", "1"},
      {R"(["resource", "Ann", "hp"])", R"({"amount":93,"max":100})"},
      {R"(["damage", "orc", "blood", 5, "Ann"])", "false"},
      {R"(["target", "orc"])", R"("a01")"},
      {R"(["spawn", "keep:obj:ingot", {"stack": {"count": 5}}])", R"("o02")"},
      {R"(["split", "o02", 2])", R"("o03")"},
      {R"(["get", "o02", "stack", "count"])", "3"},
  };
  for (const auto& [request, reply] : exchanges) {
    CHECK(exec::serve(session, request) == "{\"ok\":" + std::string(reply) + '}');
  }
}

}  // namespace diorama::test
