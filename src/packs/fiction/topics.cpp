#include "topics.hpp"

#include <algorithm>

#include "words.hpp"

namespace diorama::fiction {

Value stored_topic(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(
      plain, [](char c) { return std::string_view("!?.:;\"()#").find(c) != std::string::npos; },
      ' ');
  std::string topic;
  for (const std::string& word : split_words(plain))
    topic.append(topic.empty() ? "" : " ").append(word);
  return topic;
}

Value match_topic(const Value& typed, std::span<const Value> known) {
  if (typed.is_null() || std::ranges::find(known, typed) != known.end()) return typed;
  const auto spaced = [](const Value& topic) { return ' ' + std::string(topic.as_string()) + ' '; };
  const std::string words = spaced(stored_topic(typed.as_string()));
  const Value* best = nullptr;
  for (const Value& topic : known) {
    if (best != nullptr && topic.as_string().size() <= best->as_string().size()) continue;
    if (words.find(spaced(topic)) != std::string::npos) best = &topic;
  }
  return best != nullptr ? *best : typed;
}

}  // namespace diorama::fiction
