#include "svg_text.hpp"

#include "characters.hpp"
#include "diorama/text.hpp"

namespace diorama::mapping {
namespace {

// The first character of well-formed UTF-8 that is not empty.
// The reader's font is not known, so these are the widths of a wide one.
double width_in_ems(std::string_view character) {
  if (character.size() > 2) return 1.05;
  if (character.size() == 2) return 0.75;
  const char c = character.front();
  if (std::string_view(" ijlftrI.,:;'!|()-").find(c) != std::string_view::npos) return 0.38;
  if (c < ' ' || std::string_view("mwMW@%").find(c) != std::string_view::npos) return 1;
  return c >= 'a' && c <= 'z' ? 0.62 : 0.76;
}

// How many bytes fit in `ems`: at least one character's.
std::size_t fitting(std::string_view text, double ems) {
  std::size_t size = 0;
  while (size < text.size()) {
    const std::string_view character = first_character(text.substr(size));
    ems -= width_in_ems(character);
    if (ems < 0 && size > 0) break;
    size += character.size();
  }
  return size;
}

}  // namespace

std::string xml_text(std::string_view text) {
  std::string xml;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    text.remove_prefix(character.size());
    const auto byte = static_cast<unsigned char>(character.front());
    if (std::string_view("<>&\"'").find(character) != std::string_view::npos) {
      xml += "&#" + std::to_string(byte) + ';';
    } else if (byte == '\n' || byte == '\r' || byte == '\t') {
      xml += ' ';
    } else if (byte < ' ') {
      // Unicode's pictures of the control characters start at U+2400.
      xml += "\xe2\x90";
      xml += static_cast<char>(0x80U + byte);
    } else {
      const bool forbidden = character == "\xef\xbf\xbe" || character == "\xef\xbf\xbf";
      xml += forbidden ? "\xef\xbf\xbd" : character;
    }
  }
  return xml;
}

std::vector<std::string> wrap_label(std::string_view text, double ems, std::size_t most_lines) {
  std::vector<std::string> lines;
  for (text = trim(text); !text.empty() && lines.size() < most_lines;) {
    std::size_t size = fitting(text, ems);
    if (size < text.size() && lines.size() + 1 == most_lines) {
      lines.push_back(std::string(text.substr(0, fitting(text, ems - 1))) + "\xe2\x80\xa6");
      break;
    }
    if (const std::size_t space = text.rfind(' ', size);
        size < text.size() && space != std::string_view::npos) {
      size = space;
    }
    lines.emplace_back(text.substr(0, size));
    text = trim(text.substr(size));
  }
  return lines;
}

}  // namespace diorama::mapping
