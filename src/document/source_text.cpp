#include "source_text.hpp"

#include <algorithm>

namespace diorama::editing {

std::string_view SourceText::newline() const noexcept {
  const std::size_t first = text_.find('\n');
  return first != kNowhere && first > 0 && text_[first - 1] == '\r' ? "\r\n" : "\n";
}

bool SourceText::ends_line(std::size_t at) const noexcept {
  return at < text_.size() && (text_[at] == '\r' || text_[at] == '\n');
}

bool SourceText::starts_line(std::size_t at) const noexcept {
  return past_spaces(line_start(at)) == at;
}

std::size_t SourceText::line_start(std::size_t at) const noexcept {
  return text_.substr(0, at).find_last_of("\r\n") + 1;
}

std::size_t SourceText::next_line(std::size_t at) const noexcept {
  return at + (text_.substr(at, 2) == "\r\n" ? 2 : 1);
}

std::string_view SourceText::line_indent(std::size_t at) const noexcept {
  const std::size_t start = line_start(at);
  return text_.substr(start, past_spaces(start) - start);
}

bool SourceText::can_align_with(std::size_t at) const noexcept {
  constexpr std::size_t kFurthest = 40;
  return at - past_spaces(line_start(at)) <= kFurthest;
}

std::string SourceText::aligned_with(std::size_t at) const {
  std::string indent(line_indent(at));
  if (can_align_with(at)) indent.resize(at - line_start(at), ' ');
  return indent;
}

std::size_t SourceText::past_spaces(std::size_t at) const noexcept {
  return std::min(text_.find_first_not_of(" \t", at), text_.size());
}

std::size_t SourceText::past_comments(std::size_t at) const noexcept {
  at = past_spaces(at);
  while (text_.substr(at, 2) == "/*") at = past_spaces(text_.find("*/", at + 2) + 2);
  return text_.substr(at, 2) == "//" ? std::min(text_.find_first_of("\r\n", at), text_.size()) : at;
}

std::size_t SourceText::next_token(std::size_t at) const noexcept {
  at = past_comments(at);
  while (ends_line(at)) at = past_comments(at + 1);
  return at;
}

std::size_t SourceText::past_value(std::size_t at) const noexcept {
  for (std::size_t depth = 0;; at = next_token(at)) {
    const char c = text_[at++];
    if (c == '"') {
      while (text_[at] != '"') at += text_[at] == '\\' ? 2U : 1U;
      ++at;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if (c != ',' && c != ':') {
      at = std::min(text_.find_first_of(" \t\r\n,]}/", at), text_.size());
    }
    if (depth == 0) return at;
  }
}

std::size_t SourceText::comma_after(std::size_t at) const noexcept {
  const std::size_t next = next_token(at);
  return text_.substr(next, 1) == "," ? next : kNowhere;
}

std::size_t SourceText::heading(std::size_t from, std::size_t token) const noexcept {
  if (!starts_line(token)) return token;
  std::size_t start = token;
  for (std::size_t end = past_comments(from); ends_line(end);) {
    const std::size_t first = past_spaces(next_line(end));
    end = past_comments(first);
    start = ends_line(first) ? token : std::min(start, first);
  }
  return start;
}

}  // namespace diorama::editing
