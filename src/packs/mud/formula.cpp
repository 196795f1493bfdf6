#include "mud/formula.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "diorama/mud/traits.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"

namespace diorama::mud {
namespace {

using Operands = std::span<const double>;

struct Operation {
  std::string_view name;
  double (*apply)(Operands);
  std::size_t fewest = 2;
  std::size_t most = 2;
  /// 0 for a function.
  int precedence = 0;
};

template <class Compare>
double compared(Operands x) {
  return Compare()(x[0], x[1]) ? 1 : 0;
}

constexpr std::size_t kAnyNumber = std::numeric_limits<std::size_t>::max();

// One that begins another comes after it.
constexpr std::array<Operation, 10> kOperators{{
    {"<=", compared<std::less_equal<>>, 2, 2, 1},
    {">=", compared<std::greater_equal<>>, 2, 2, 1},
    {"==", compared<std::equal_to<>>, 2, 2, 1},
    {"!=", compared<std::not_equal_to<>>, 2, 2, 1},
    {"<", compared<std::less<>>, 2, 2, 1},
    {">", compared<std::greater<>>, 2, 2, 1},
    {"+", [](Operands x) { return x[0] + x[1]; }, 2, 2, 2},
    {"-", [](Operands x) { return x[0] - x[1]; }, 2, 2, 2},
    {"*", [](Operands x) { return x[0] * x[1]; }, 2, 2, 3},
    {"/", [](Operands x) { return x[1] == 0 ? 0 : x[0] / x[1]; }, 2, 2, 3},
}};
constexpr Operation kNegation{"-", [](Operands x) { return -x[0]; }, 1, 1, 4};

constexpr std::array<Operation, 8> kFunctions{{
    {"min", [](Operands x) { return *std::ranges::min_element(x); }, 1, kAnyNumber},
    {"max", [](Operands x) { return *std::ranges::max_element(x); }, 1, kAnyNumber},
    {"clamp", [](Operands x) { return std::min(std::max(x[0], x[1]), x[2]); }, 3, 3},
    {"floor", [](Operands x) { return std::floor(x[0]); }, 1, 1},
    {"ceil", [](Operands x) { return std::ceil(x[0]); }, 1, 1},
    {"round", [](Operands x) { return std::round(x[0]); }, 1, 1},
    {"mod", [](Operands x) { return x[1] == 0 ? 0 : std::fmod(x[0], x[1]); }},
    {"if", [](Operands x) { return x[0] != 0 ? x[1] : x[2]; }, 3, 3},
}};

bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }

bool begins_name(char c) noexcept {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<signed char>(c) < 0;
}

/// Dijkstra's shunting yard.
class FormulaParser {
 public:
  FormulaParser(std::string_view text, const Formula::Lookup& lookup)
      : text_(text), lookup_(lookup) {}

  std::vector<Formula::Step> parse() && {
    do {
      while (!read_operand()) {
      }
      while (accept(")")) close_bracket();
    } while (read_separator());
    unwind(1);
    if (!waiting_.empty()) reject("a bracket is not closed");
    return std::move(steps_);
  }

 private:
  /// An operator, or an open bracket, which has no operation unless it is a function's.
  struct Waiting {
    const Operation* operation = nullptr;
    std::size_t operands = 1;
  };

  [[noreturn]] void reject(std::string_view why) const {
    fail(ErrorCode::invalid_value, "its formula goes wrong at byte {}: {}", at_ + 1, why);
  }

  [[nodiscard]] char next() const noexcept { return at_ < text_.size() ? text_[at_] : '\0'; }

  bool accept(std::string_view token) noexcept {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    if (!text_.substr(at_).starts_with(token)) return false;
    at_ += token.size();
    return true;
  }

  // False if it read only what leads up to one.
  bool read_operand() {
    if (accept("(")) {
      waiting_.emplace_back();
      return false;
    }
    if (accept("-")) {
      waiting_.push_back({&kNegation});
      return false;
    }
    if (begins_name(next())) return read_name();
    if (!is_digit(next())) reject("expected a number, a name or a bracket");
    steps_.push_back({.constant = read_number()});
    return true;
  }

  bool read_name() {
    const std::size_t start = at_;
    while (begins_name(next()) || is_digit(next()) || next() == '.') ++at_;
    const std::string_view name = text_.substr(start, at_ - start);
    if (!accept("(")) {
      steps_.push_back({.attribute = lookup_(name)});
      return true;
    }
    const auto function = std::ranges::find(kFunctions, name, &Operation::name);
    if (function == kFunctions.end()) {
      Suggestions suggestions(name);
      for (const Operation& known : kFunctions) suggestions.consider(known.name);
      at_ = start;
      reject(fmt::format("there is no function \"{}\"{}", name, suggestions.hint()));
    }
    waiting_.push_back({&*function});
    return false;
  }

  // By hand, to be the same in every locale and library. Up to 15 digits are read exactly.
  double read_number() {
    constexpr double kBase = 10;
    constexpr double kFinest = 1e22;
    double digits = 0;
    double scale = 1;
    for (; is_digit(next()); ++at_) digits = bounded(digits * kBase + (next() - '0'));
    if (next() != '.') return digits;
    for (++at_; is_digit(next()); ++at_) {
      if (scale >= kFinest) continue;
      digits = digits * kBase + (next() - '0');
      scale *= kBase;
    }
    return bounded(digits / scale);
  }

  // False at the end of the text.
  bool read_separator() {
    if (accept(",")) {
      unwind(1);
      if (waiting_.empty() || waiting_.back().operation == nullptr) {
        reject("a comma belongs between a function's arguments");
      }
      ++waiting_.back().operands;
      return true;
    }
    for (const Operation& operation : kOperators) {
      if (!accept(operation.name)) continue;
      unwind(operation.precedence);
      waiting_.push_back({&operation, 2});
      return true;
    }
    if (at_ != text_.size()) reject("expected an operator");
    return false;
  }

  void close_bracket() {
    unwind(1);
    if (waiting_.empty()) reject("no bracket is open");
    const auto [function, operands] = waiting_.back();
    waiting_.pop_back();
    if (function == nullptr) return;
    if (operands < function->fewest || operands > function->most) {
      reject(
          fmt::format("{} takes {} arguments, not {}", function->name, function->most, operands));
    }
    steps_.push_back({function->apply, operands});
  }

  // Emits the waiting operators that bind at least so tightly.
  void unwind(int precedence) {
    for (; !waiting_.empty(); waiting_.pop_back()) {
      const auto [operation, operands] = waiting_.back();
      if (operation == nullptr || operation->precedence < precedence) return;
      steps_.push_back({operation->apply, operands});
    }
  }

  std::string_view text_;
  const Formula::Lookup& lookup_;
  std::size_t at_ = 0;
  std::vector<Waiting> waiting_;
  std::vector<Formula::Step> steps_;
};

// Runs the steps on a stack, with `result(step, operands)` for each.
template <class T, class StepResult>
T run_steps(std::span<const Formula::Step> steps, const StepResult& result) {
  std::vector<T> stack;
  stack.reserve(steps.size());
  for (const Formula::Step& step : steps) {
    const T top = result(step, std::span<const T>(stack).last(step.operands));
    stack.resize(stack.size() - step.operands);
    stack.push_back(top);
  }
  return stack.empty() ? T{} : stack.back();
}

}  // namespace

double bounded(double number) noexcept {
  constexpr auto kBound = static_cast<double>(kLargest);
  return std::clamp(number, -kBound, kBound);
}

Formula::Formula(std::string_view text, const Lookup& lookup) {
  if (!trim(text).empty()) steps_ = FormulaParser(text, lookup).parse();
  for (const Step& step : steps_) {
    if (step.attribute) uses_.push_back(*step.attribute);
  }
  std::ranges::sort(uses_);
  uses_.erase(std::unique(uses_.begin(), uses_.end()), uses_.end());
}

double Formula::evaluate(std::span<const double> values) const {
  return run_steps<double>(steps_, [&](const Step& step, Operands operands) {
    if (step.apply != nullptr) return bounded(step.apply(operands));
    return step.attribute ? values[*step.attribute] : step.constant;
  });
}

std::size_t Formula::depth(std::span<const std::size_t> depths) const {
  return run_steps<std::size_t>(steps_, [&](const Step& step, std::span<const std::size_t> below) {
    if (step.apply != nullptr) return *std::ranges::max_element(below) + 1;
    return step.attribute ? depths[*step.attribute] + 1 : 0;
  });
}

}  // namespace diorama::mud
