// What libFuzzer calls. Beside libFuzzer's own options it takes `--target=NAME`, and
// `--seeds=FOLDER` to write that target's seeds there first. Without a target it lists them.

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "json_mutator.hpp"
#include "promises.hpp"
#include "target.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using namespace diorama;

const fuzz::Target* target = nullptr;
std::vector<std::string> words;

std::string option(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return std::string(argument.substr(prefix.size()));
  }
  return {};
}

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

std::size_t give(std::string_view text, std::uint8_t* data, std::size_t most) {
  return text.copy(reinterpret_cast<char*>(data), most);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
  const std::span arguments(*values, static_cast<std::size_t>(*count));
  const std::string name = option(arguments, "--target=");
  const auto found = std::ranges::find(fuzz::targets(), name, &fuzz::Target::name);
  if (found == fuzz::targets().end()) {
    for (const fuzz::Target& known : fuzz::targets()) fmt::print("{}\n", known.name);
    std::exit(name.empty() ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  target = &*found;
  std::ifstream dictionary(option(arguments, "-dict="));
  for (std::string line; std::getline(dictionary, line);) words.push_back(line);
  if (const std::string folder = option(arguments, "--seeds="); !folder.empty()) {
    std::size_t number = 0;
    for (const std::string& seed : target->seeds()) {
      must(write_file(fmt::format("{}/seed-{}", folder, ++number), seed));
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::expect_success(guarded([&] { target->run(text_of(data, size)); }), "the target runs");
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  constexpr unsigned kBytesOnceIn = 6;
  if (!target->json || seed % kBytesOnceIn == 0) return LLVMFuzzerMutate(data, size, most);
  const std::string_view text = text_of(data, size);
  return give(fuzz::mutate_json(text, text, words, seed), data, most);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* other, std::size_t other_size,
                                                 std::uint8_t* out, std::size_t most,
                                                 unsigned seed) {
  const std::string_view text = text_of(data, size);
  const std::string_view donor = text_of(other, other_size);
  if (target->json) return give(fuzz::mutate_json(text, donor, words, seed), out, most);
  const std::string_view head = text.substr(0, seed % (size + 1));
  return give(std::string(head).append(donor.substr(seed / 2 % (other_size + 1))), out, most);
}
