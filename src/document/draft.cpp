#include "draft.hpp"

#include <algorithm>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "io/encoding.hpp"
#include "json/writer.hpp"

namespace diorama::editing {
namespace {

// `json` inside the objects and lists that `path` leads through.
std::string nested(std::span<const std::string> path, std::string_view json) {
  std::string opening;
  std::string closing;
  for (const std::string& step : path) {
    opening += step == "-" ? "[" : fmt::format("{{{}: ", json_string(step));
    closing.insert(0, step == "-" ? "]" : "}");
  }
  return opening.append(json).append(closing);
}

}  // namespace

std::optional<JsonItem> step_into(Json container, std::string_view step) {
  std::size_t position = 0;
  for (const JsonItem& item : items_of(container)) {
    if (container.is(JsonKind::array) ? step == std::to_string(position++) : step == item.name)
      return item;
  }
  return std::nullopt;
}

std::string json_string(std::string_view text) {
  if (find_invalid_utf8(text) != kNowhere) fail(ErrorCode::invalid_value, "that text is not UTF-8");
  JsonWriter out;
  out.string(text);
  return std::move(out).take();
}

Json Draft::root() {
  if (!is_parsed_) {
    snapshot_ = std::make_unique<const Snapshot>(text_, options_, parsed_);
    parsed_ = &snapshot_->json;
    is_parsed_ = true;
  }
  return parsed_->root();
}

std::vector<JsonItem> Draft::trail_to(std::size_t number) {
  std::vector<JsonItem> trail;
  for (Json json = root(); json.offset() != mark(number); json = trail.back().value) {
    const std::vector<JsonItem> items = items_of(json);
    const auto after = std::ranges::upper_bound(items, mark(number), {}, &JsonItem::begin);
    if (after == items.begin())
      fail(ErrorCode::corrupt, "an edit has lost its place in the source");
    trail.push_back(*(after - 1));
  }
  return trail;
}

Piece Draft::piece(std::string_view json) const {
  if (io::is_utf16(json)) fail(ErrorCode::invalid_value, "the JSON of an edit must be UTF-8");
  const JsonDocument checked(json,
                             {.limits = options_.limits, .malformed = ErrorCode::invalid_value});
  std::string unused;
  json = io::decode(json, unused).substr(checked.root().offset());
  json = json.substr(0, SourceText(json).past_value(0));
  const std::string_view newline = source_text().newline();
  Piece made;
  for (std::size_t at = 0; at < json.size();) {
    const bool breaks = SourceText(json).ends_line(at);
    made.text += breaks ? newline : json.substr(at, 1);
    at = breaks ? SourceText(json).next_line(at) : at + 1;
  }
  return made;
}

std::size_t Draft::add_mark(Piece& piece) {
  piece.marks.emplace_back(marks_.size(), 0);
  return add_mark(kNowhere);
}

std::size_t Draft::add_mark(std::size_t offset) {
  marks_.push_back(offset);
  return marks_.size() - 1;
}

void Draft::apply(std::vector<Splice> splices) {
  if (splices.empty()) return;
  std::ranges::sort(splices, {}, &Splice::begin);
  std::size_t size = text_.size();
  for (const Splice& splice : splices) size += splice.text.size();
  std::string text;
  text.reserve(size);
  std::vector<std::size_t> new_ends;
  std::size_t copied = 0;
  for (const Splice& splice : splices) {
    text.append(text_, copied, splice.begin - copied).append(splice.text);
    copied = splice.end;
    new_ends.push_back(text.size());
  }
  text.append(text_, copied);
  for (std::size_t& at : marks_) {
    const auto after = std::ranges::upper_bound(splices, at, {}, &Splice::begin);
    if (at == kNowhere || after == splices.begin()) continue;
    const auto last = static_cast<std::size_t>(after - splices.begin() - 1);
    at = at < splices[last].end ? kNowhere : at - splices[last].end + new_ends[last];
  }
  is_parsed_ = false;
  text_ = std::move(text);
}

void Draft::put(Gap gap, const Piece& piece) {
  const std::size_t start = gap.around.begin + gap.inside;
  gap.around.text.insert(gap.inside, piece.text);
  apply({std::move(gap.around)});
  for (const auto& [number, offset] : piece.marks) marks_[number] = start + offset;
  std::vector<Splice> indents;
  for (std::size_t at = piece.text.find('\n'); at != kNowhere; at = piece.text.find('\n', at + 1)) {
    const std::size_t line = start + at + 1;
    if (source_text().ends_line(line) ||
        text_.compare(line, piece.indent.size(), piece.indent) != 0)
      continue;
    indents.push_back({line, line + piece.indent.size(), gap.indent});
  }
  apply(std::move(indents));
}

Draft::Gap Draft::gap_in_empty(Json container, bool own_line) const {
  const std::size_t inside = container.offset() + 1;
  std::string indent(source_text().line_indent(inside));
  const std::size_t rest = source_text().past_comments(inside);
  if (!own_line && !source_text().ends_line(rest)) return {{inside, inside}, 0, indent};
  indent += indent.starts_with('\t') ? "\t" : "  ";
  const std::string line = std::string(source_text().newline()) + indent;
  return {{rest, rest, line}, line.size(), indent};
}

void Draft::insert(Json container, Json before, const Piece& piece, bool own_line) {
  const SourceText around = source_text();
  const std::vector<JsonItem> items = items_of(container);
  const auto add_remark = [&](Gap& gap) {
    if (piece.comment.empty()) return;
    gap.around.text += piece.comment;
    if (!around.ends_line(gap.around.end))
      gap.around.text.append(around.newline()).append(gap.indent);
  };
  if (items.empty()) {
    Gap gap = gap_in_empty(container, own_line);
    add_remark(gap);
    return put(std::move(gap), piece);
  }
  const JsonItem& beside =
      before ? *std::ranges::find(items, before.offset(), &JsonItem::begin) : items.back();
  const std::size_t model = around.starts_line(beside.begin) ? beside.begin : items.front().begin;
  const bool lined = around.starts_line(beside.begin) || (own_line && around.can_align_with(model));
  const std::string indent =
      lined ? around.aligned_with(model) : std::string(around.line_indent(beside.begin));
  const std::string line = std::string(around.newline()) + indent;
  if (before) {
    const std::size_t at = around.heading(end_of_previous(beside), beside.begin);
    return put(
        {{at, at, "," + piece.comment + (lined || !piece.comment.empty() ? line : " ")}, 0, indent},
        piece);
  }
  const std::size_t end = end_of(beside.value);
  const std::size_t comma = around.comma_after(end);
  std::size_t at = comma != kNowhere ? comma + 1 : end;
  if (lined && around.ends_line(around.past_comments(at))) at = around.past_comments(at);
  const std::string lead = lined ? line : " ";
  Gap gap{{at, at, comma != kNowhere ? lead + ',' : lead}, lead.size(), indent};
  add_remark(gap);
  put(std::move(gap), piece);
  if (comma == kNowhere) apply({{end, end, ","}});
}

void Draft::set(Json from, std::span<const std::string> path, const Piece& piece) {
  for (; !path.empty(); path = path.subspan(1)) {
    const std::optional<JsonItem> item = step_into(from, path.front());
    if (!item) break;
    from = item->value;
  }
  if (path.empty() || from.is_null()) {
    return put(
        {{from.offset(), end_of(from)}, 0, std::string(source_text().line_indent(from.offset()))},
        {nested(path, piece.text)});
  }
  const std::string rest = nested(path.subspan(1), piece.text);
  if (from.is(JsonKind::object))
    return insert(from, {}, {json_string(path.front()) + ": " + rest}, false);
  if (from.is(JsonKind::array) && path.front() == "-") return insert(from, {}, {rest}, false);
  from.reject(ErrorCode::not_found,
              fmt::format("what is written here has no \"{}\" to set", path.front()));
}

// Just past the comma or the bracket before it.
std::size_t Draft::end_of_previous(const JsonItem& item) const {
  Json previous;
  for (const JsonItem& other : items_of(item.container)) {
    if (other.begin < item.begin) previous = other.value;
  }
  return (previous ? source_text().comma_after(end_of(previous)) : item.container.offset()) + 1;
}

void Draft::take_out(const JsonItem& item, std::size_t from, bool with_comment) {
  const SourceText around = source_text();
  const std::size_t previous = end_of_previous(item);
  std::size_t to = end_of(item.value);
  const std::size_t comma = around.comma_after(to);
  std::vector<Splice> splices;
  if (comma == around.past_spaces(to)) {
    to = comma + 1;
  } else if (comma != kNowhere) {
    splices.push_back({comma, comma + 1});
  } else if (text_[previous - 1] == ',') {
    splices.push_back({previous - 1, previous});
  }
  const std::size_t rest = with_comment ? around.past_comments(to) : around.past_spaces(to);
  if (around.starts_line(from) && around.ends_line(rest)) {
    from = around.line_start(from);
    to = around.next_line(rest);
  } else if (!around.ends_line(rest) && text_[rest] != ']' && text_[rest] != '}' &&
             (comma != kNowhere || text_[rest] == '/')) {
    to = rest;
  } else if (text_.find('/', previous) >= from) {
    from = previous;
  }
  splices.push_back({from, to});
  apply(std::move(splices));
}

Piece Draft::cut(const JsonItem& item) {
  const SourceText around = source_text();
  const std::size_t from = around.heading(end_of_previous(item), item.begin);
  const std::size_t end = end_of(item.value);
  Piece piece{text_.substr(from, end - from), around.aligned_with(item.begin)};
  for (std::size_t number = 0; number < marks_.size(); ++number) {
    if (marks_[number] >= from && marks_[number] < end)
      piece.marks.emplace_back(number, marks_[number] - from);
  }
  const std::size_t after =
      text_[around.past_spaces(end)] == ',' ? around.past_spaces(end) + 1 : end;
  const std::size_t rest = around.past_comments(after);
  const bool remarked =
      around.starts_line(from) && around.ends_line(rest) && rest != around.past_spaces(after);
  if (remarked) piece.comment = text_.substr(after, rest - after);
  take_out(item, from, remarked);
  return piece;
}

}  // namespace diorama::editing
