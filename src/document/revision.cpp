#include "revision.hpp"

#include <algorithm>

#include "fail.hpp"
#include "io/encoding.hpp"
#include "late_references.hpp"

namespace diorama::editing {

std::string decoded(std::string_view bytes) {
  std::string converted;
  return std::string(io::decode(bytes, converted));
}

std::size_t mention_at(const std::vector<Mention>& mentions, std::size_t offset,
                       std::size_t guess) noexcept {
  if (guess < mentions.size() && mentions[guess].json.offset() == offset) return guess;
  const auto found = std::ranges::lower_bound(mentions, offset, {},
                                              [](const Mention& one) { return one.json.offset(); });
  if (found == mentions.end() || found->json.offset() != offset) return kNowhere;
  return static_cast<std::size_t>(found - mentions.begin());
}

Revision::Revision(std::string bytes, std::string_view name, const OpenOptions& options,
                   const Revision* earlier)
    : file_(std::move(bytes), name, options, earlier != nullptr ? &earlier->file_ : nullptr) {
  if (file_.world && file_.report.format != Format::source) {
    fail(ErrorCode::bad_save, "this is a save, and only a source can be edited: export it first");
  }
  if (file_.world && file_.json) {
    statements_ = statements_in(file_.json->root(), file_.world->registry());
    references_ = with_late_references(*file_.world, file_.json->root(), statements_, file_.notes);
  }
  if (earlier != nullptr && file_.keeps_entities) {
    parents_ = earlier->parents_;
    return;
  }
  parents_.resize(entities().size(), kNowhere);
  for (std::size_t index = 0; index < entities().size(); ++index) {
    for (const JsonItem& item : items_of(entities()[index].json["contents"])) {
      if (const std::size_t child = index_at(item.begin); child != kNowhere)
        parents_[child] = index;
    }
  }
}

void Revision::set_nodes(std::vector<Node> nodes) {
  nodes_ = std::move(nodes);
  by_node_.clear();
  for (std::size_t index = 0; index < nodes_.size(); ++index)
    by_node_.emplace_back(nodes_[index], index);
  std::ranges::sort(by_node_);
}

std::size_t Revision::index_of(Node node) const {
  if (node != Node::top && find(node) == kNowhere) {
    fail(ErrorCode::not_found, "that entity is not in the document, or has been removed");
  }
  return find(node);
}

std::size_t Revision::find(Node node) const noexcept {
  const auto found = std::ranges::lower_bound(by_node_, std::pair(node, std::size_t{0}));
  return found != by_node_.end() && found->first == node ? found->second : kNowhere;
}

std::size_t Revision::find(Entity entity) const noexcept {
  const auto found = std::ranges::lower_bound(entities(), entity, {}, &Mention::entity);
  if (found == entities().end() || found->entity != entity) return kNowhere;
  return static_cast<std::size_t>(found - entities().begin());
}

std::size_t Revision::index_at(std::size_t offset, std::size_t guess) const noexcept {
  return mention_at(entities(), offset, guess);
}

bool Revision::is_within(std::size_t inner, std::size_t outer) const noexcept {
  while (inner != kNowhere && inner > outer) inner = parents_[inner];
  return inner == outer;
}

Json Revision::object(std::size_t index) const {
  if (!file_.json) throw file_.notes.problems.front().error;
  return index != kNowhere ? entities()[index].json : file_.json->root();
}

std::size_t Revision::clashing_keys() const {
  if (!file_.world) return 0;
  const WorldModel& world = *file_.world;
  return static_cast<std::size_t>(std::ranges::count_if(entities(), [&](const Mention& one) {
    return one.json["key"].is(JsonKind::string) && world.exists(one.entity) &&
           one.json["key"].string() != world.key(one.entity);
  }));
}

Draft Revision::draft(const JsonOptions& options) const {
  std::vector<std::size_t> marks;
  marks.reserve(entities().size() + references().size());
  for (const Mention& entity : entities()) marks.push_back(entity.json.offset());
  for (const Mention& reference : references()) marks.push_back(reference.json.offset());
  return {decoded(file_.bytes), std::move(marks), options, file_.json ? &*file_.json : nullptr};
}

std::string Revision::encoded(std::string_view text) const {
  return io::encode_like(file_.bytes, text);
}

}  // namespace diorama::editing
