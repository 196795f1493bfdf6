#include <array>
#include <nlohmann/json.hpp>
#include <random>

#include "diorama/json.hpp"
#include "support.hpp"

// Our scanner against nlohmann's parser: they must take the same texts, and read them alike.

namespace diorama::test {
namespace {

Value as_value(const nlohmann::json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_float()) return json.get<double>();
  if (json.is_number()) return json.get<std::int64_t>();
  if (json.is_string()) return json.get<std::string>();
  std::vector<Value> items;
  std::vector<Member> members;
  if (json.is_array()) {
    for (const nlohmann::json& item : json) items.push_back(as_value(item));
    return Value::list(std::move(items));
  }
  for (const auto& member : json.items())
    members.push_back({member.key(), as_value(member.value())});
  return json.is_null() ? Value() : Value::map(std::move(members));
}

void expect_agreement(const std::string& text) {
  const nlohmann::json theirs = nlohmann::json::parse(text, nullptr, false);
  const Result<Value> ours = parse_json(text);
  const bool agree = theirs.is_discarded() ? !ours : ours && *ours == as_value(theirs);
  if (!agree) FAIL(text << ": " << (ours ? "taken" : ours.error().message()));
}

TEST_CASE("numbers are read as another parser reads them") {
  std::mt19937 random(GENERATE(1U, 2U));
  const auto digits = [&](unsigned most) {
    std::string text(random() % (most + 1), '0');
    for (char& digit : text) digit = static_cast<char>('0' + random() % 10);
    return text;
  };
  for (int i = 0; i < 3000; ++i) {
    std::string text = (random() % 2 == 0 ? "-" : "") + digits(18);
    if (random() % 2 == 0) text += '.' + digits(12);
    if (random() % 8 == 0) text += (random() % 2 == 0 ? "e" : "E-") + digits(3);
    expect_agreement(text);
  }
  CHECK(must(parse_json("-9223372036854775808")) == Value(INT64_MIN));
  CHECK(must(parse_json("9223372036854775808")) == Value(0x1p63));
  for (const char* text :
       {"9223372036854775807", "-9223372036854775809", "1.7976931348623157e+308", "1.8e308",
        "4.9e-324", "2.2250738585072011e-308", "9007199254740993.00000000000000000001", "-0e0",
        "1e-99999999999999999999", "0e99999999999999999999", "1e99999999999999999999", "1e+-2"}) {
    expect_agreement(text);
  }
  CHECK(must(parse_json("0." + std::string(5000, '0') + "25e5001")) == Value(2.5));
}

TEST_CASE("a fault in the syntax is named at its place") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"[1 2]", "1:4: this is not JSON: expected ',' or ']'"},
      {"{\"a\": 1\n \"b\": 2}", "2:2: this is not JSON: expected ',' or '}'"},
      {"{a: 1}", "1:2: this is not JSON: expected a key in double quotes"},
      {R"({"a" 1})", "1:6: this is not JSON: expected ':'"},
      {"['a']", "1:2: this is not JSON: expected a value, such as a text in double quotes"},
      {"[trap]", "1:2: this is not JSON: expected a value, such as a text in double quotes"},
      {"[007]", "1:2: this is not JSON: a number cannot have a leading zero"},
      {"[-]", "1:3: this is not JSON: expected a digit"},
      {"[1.]", "1:4: this is not JSON: expected a digit"},
      {"[1e+]", "1:5: this is not JSON: expected a digit"},
      {"[1e999]", "1:2: this is not JSON: this number is too large"},
      {"\"a\nb\"", "1:3: this is not JSON: a text must escape a line break or a control character"},
      {R"("C:\x")", R"(1:4: this is not JSON: there is no such escape; a backslash is written \\)"},
      {R"("\ud83d")",
       R"(1:2: this is not JSON: \u needs four hex digits, and a surrogate needs its other half)"},
      {"{} {}", "1:4: this is not JSON: there is more after its end"},
  }));
  CHECK(message_of(parse_json(text)) == message);
}

TEST_CASE("JSON that is cut off anywhere says so") {
  const std::string whole = R"({"a": [true, -1.5e+3, null], "b\n": "\ud83d\ude00"})";
  for (std::size_t size = 1; size < whole.size(); ++size) {
    CHECK(message_of(parse_json(whole.substr(0, size))) ==
          "1:" + std::to_string(size + 1) + ": the JSON ends too soon; was it cut off?");
  }
}

TEST_CASE("text is read as another parser reads it") {
  constexpr std::array kPieces{
      "a",       "seven b", "eight by", " ",     "\\n",      "\\\\",           "\\\"", "\\/",
      "\\u00e9", "\\ud83d", "\\ude00",  "\\u12", "\\q",      "\\ud83d\\ude00", "\t",   "\x7f",
      "é",       "€",       "😀",        "\xc3",  "\xc0\x80", "\xed\xa0\x80"};
  std::mt19937 random(GENERATE(1U, 2U));
  for (int i = 0; i < 3000; ++i) {
    std::string text = "\"";
    for (auto left = random() % 6; left > 0; --left) text += kPieces[random() % kPieces.size()];
    expect_agreement(text + (random() % 16 == 0 ? "" : "\""));
  }
}

TEST_CASE("structure is read as another parser reads it") {
  constexpr std::array kTokens{"[", "]", "{", "}", ",", ":", "\"k\"", "1", "null", " "};
  const std::string whole = R"({"a":[1,{},[[]],"x"], "b":{"c":null,"d":[true,false]}})";
  const auto expect = [](const std::string& text) {
    // A comma before a closing bracket is ours alone to take.
    std::string tight = text;
    std::erase(tight, ' ');
    if (tight.find(",]") == tight.npos && tight.find(",}") == tight.npos) expect_agreement(text);
  };
  REQUIRE(parse_json(whole));
  for (std::size_t at = 0; at <= whole.size(); ++at) {
    expect(whole.substr(0, at));
    expect(std::string(whole).erase(at, 1));
    for (const char* token : kTokens) {
      expect(std::string(whole).insert(at, token));
      expect(std::string(whole).replace(at, 1, token));
    }
  }
}

}  // namespace
}  // namespace diorama::test
