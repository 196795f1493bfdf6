#include "diorama/json.hpp"
#include "support.hpp"

namespace diorama::test {
namespace {

TEST_CASE("a number is an integer if it is written as one, and fits") {
  CHECK(must(parse_json("-9223372036854775808")) == Value(INT64_MIN));
  CHECK(must(parse_json("9223372036854775807")) == Value(INT64_MAX));
  CHECK(must(parse_json("9223372036854775808")) == Value(0x1p63));
  CHECK(must(parse_json("2.0")) == Value(2.0));
  CHECK(must(parse_json("0." + std::string(5000, '0') + "25e5001")) == Value(2.5));
}

TEST_CASE("a fault in the syntax is named at its place") {
  const auto [text, place, words] = GENERATE(table<std::string, std::string, std::string>({
      {"[1 2]", "1:4", "expected ',' or ']'"},
      {"{\"a\": 1\n \"b\": 2}", "2:2", "expected ',' or '}'"},
      {"{a: 1}", "1:2", "expected a key in double quotes"},
      {R"({"a" 1})", "1:6", "expected ':'"},
      {"['a']", "1:2", "text in double quotes"},
      {"[trap]", "1:2", "text in double quotes"},
      {R"({"a\"\u00e9": [-1.5e3, "\\"] x})", "1:30", "expected ',' or '}'"},
      {"[-]", "1:2", "expected digit"},
      {"[1e999]", "1:2", "number overflow"},
      {"\"a\nb\"", "1:3", "must be escaped"},
      {R"("C:\x")", "1:5", "a backslash is written"},
      {R"("\ud83d" )", "1:8", "surrogate"},
      {"{} {}", "1:4", "there is more after its end"},
      {"{} x", "1:4", "there is more after its end"},
      {R"({"a"=1})", "1:5", "expected ':'"},
      {"[1,,2]", "1:4", "expected a value"},
      {"[007]", "1:2", "a leading zero"},
  }));
  const std::string message = message_of(parse_json(text));
  CAPTURE(text, message);
  CHECK(message.starts_with(place + ": this is not JSON: "));
  CHECK(message.find(words) != std::string::npos);
}

TEST_CASE("JSON that is cut off anywhere says so") {
  const std::string whole = R"({"a": [true, -1.5e+3, null], "b\n": "\ud83d\ude00"})";
  for (std::size_t size = 1; size < whole.size(); ++size) {
    CHECK(message_of(parse_json(whole.substr(0, size))) ==
          "1:" + std::to_string(size + 1) + ": the JSON ends too soon; was it cut off?");
  }
}

TEST_CASE("text is the same with and without escapes") {
  CHECK(must(parse_json(R"(["\u00e9", "é", "a\\", "", "\ud83d\ude00\"", "b"])")) ==
        Value::list({"é", "é", "a\\", "", "😀\"", "b"}));
}

}  // namespace
}  // namespace diorama::test
