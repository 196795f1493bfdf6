#pragma once

#include <optional>
#include <streambuf>
#include <string>
#include <string_view>

#include "exec/session.hpp"

namespace diorama::exec {

/// Cuts a stream into the lines that `serve` takes. It is UTF-16 if it starts with that byte-order
/// mark.
class RequestLines {
 public:
  explicit RequestLines(std::streambuf& input) noexcept : input_(input) {}

  /// Nothing at the end. Of a line longer than `most_bytes`, only enough is kept to show that.
  [[nodiscard]] std::optional<std::string> next(std::size_t most_bytes);

 private:
  std::streambuf& input_;
  /// Each line of UTF-16 is given the mark that the stream began with.
  std::string mark_;
  std::string line_end_ = "\n";
  std::size_t units_ = 0;
};

/// The reply, without a line end, to one line of the protocol. An error changes nothing.
[[nodiscard]] std::string serve(Session& session, std::string_view line);

}  // namespace diorama::exec
