#pragma once

#include <utf8proc.h>

namespace diorama::folding {

/// What src/core/text.cpp asks for, and all that these functions can do.
inline constexpr auto kOptions = static_cast<utf8proc_option_t>(
    UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);

// Hangul composes by arithmetic, so the tables leave it out.
inline constexpr int kFirstLead = 0x1100;
inline constexpr int kFirstVowel = 0x1161;
inline constexpr int kNoTail = 0x11a7;
inline constexpr int kFirstSyllable = 0xac00;
inline constexpr int kLeads = 19;
inline constexpr int kVowels = 21;
inline constexpr int kTails = 28;

constexpr bool is_syllable(int code_point) noexcept {
  return code_point >= kFirstSyllable && code_point < kFirstSyllable + kLeads * kVowels * kTails;
}

// The linker's `--wrap` puts these in place of the utf8proc functions that have the large tables.
// Used as src/core/text.cpp uses them, they fold alike.

utf8proc_ssize_t decompose(utf8proc_int32_t code_point, utf8proc_int32_t* buffer,
                           utf8proc_ssize_t room, utf8proc_option_t options,
                           int* boundary) asm("__wrap_utf8proc_decompose_char");
/// Has the combining class alone, and only until the next call.
const utf8proc_property_t* property(utf8proc_int32_t code_point) asm(
    "__wrap_utf8proc_get_property");
utf8proc_ssize_t reencode(utf8proc_int32_t* buffer, utf8proc_ssize_t count,
                          utf8proc_option_t options) asm("__wrap_utf8proc_reencode");

}  // namespace diorama::folding
