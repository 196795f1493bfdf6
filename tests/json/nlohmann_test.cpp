#include "diorama/nlohmann.hpp"

#include "support.hpp"

namespace diorama::test {

TEST_CASE("a value converts to nlohmann's JSON and back") {
  const char* text =
      R"({"a":[1,2.0,-9223372036854775808,"é",null,true,{},[]],"b":{"$entity":"x"}})";
  const nlohmann::json converted = json(text);
  CHECK(converted.dump() == text);
  CHECK(converted.get<Value>() == json(text));
  CHECK(nlohmann::ordered_json(json(text)).get<Value>() == json(text));
  CHECK(nlohmann::json(UINT64_MAX).get<Value>() == Value(0x1p64));
}

TEST_CASE("entities convert by way of their world") {
  WorldModel world = must(new_world());
  const Value lamps = Value::list({must(world.create("lamp", "item"))});
  CHECK_THROWS_AS(nlohmann::json(lamps), Error);
  CHECK(must(to_nlohmann(world, lamps)).dump() == R"([{"$entity":"i01"}])");
  CHECK(must(from_nlohmann(world, nlohmann::json::parse(R"([{"$entity": "LAMP"}])"))) == lamps);
}

TEST_CASE("JSON that no value can hold is refused") {
  const WorldModel world = must(new_world());
  CHECK(code_of(from_nlohmann(world, std::nan(""))) == "invalid_value");
  CHECK(code_of(from_nlohmann(world, nlohmann::json::binary({1}))) == "invalid_value");
  CHECK(code_of(from_nlohmann(world, "caf\xe9")) == "invalid_value");
  const auto deep = nlohmann::json::parse(std::string(100, '[') + std::string(100, ']'));
  CHECK(code_of(from_nlohmann(world, deep)) == "limit");
}

}  // namespace diorama::test
