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

void Topics::add(const Value& topic) {
  spellings_.push_back({' ' + std::string(topic.as_string()) + ' ', topic});
}

Value Topics::add_synonyms(std::string_view word) {
  Value topic = stored_topic(word.substr(0, word.find('|')));
  for (std::size_t bar = word.find('|'); bar != std::string_view::npos; bar = word.find('|')) {
    word.remove_prefix(bar + 1);
    std::string_view synonym = word.substr(0, word.find('|'));
    const bool is_stem = synonym.ends_with('*');
    synonym.remove_suffix(is_stem ? 1 : 0);
    const std::string text(stored_topic(synonym).as_string());
    if (!text.empty() && !topic.as_string().empty())
      spellings_.push_back({' ' + text + (is_stem ? "" : " "), topic});
  }
  return topic;
}

Value Topics::match(const Value& typed) const {
  if (typed.is_null()) return typed;
  const std::string words = ' ' + std::string(stored_topic(typed.as_string()).as_string()) + ' ';
  const Spelling* best = nullptr;
  for (const Spelling& spelling : spellings_) {
    if (best != nullptr && spelling.text.size() <= best->text.size()) continue;
    if (words.find(spelling.text) != std::string::npos) best = &spelling;
  }
  return best != nullptr ? best->topic : typed;
}

}  // namespace diorama::fiction
