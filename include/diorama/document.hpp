#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/check.hpp"

namespace diorama {

/// An entity as it is written in a document. It stays the same through edits, undo and redo, and
/// never comes to mean another. `top` is the source itself, and also stands for "none".
enum class Node : std::uint32_t { top = 0 };

/// What `ConnectOptions` is to a world.
struct PassageOptions {
  Node door = Node::top;
  bool one_way = false;
  /// The direction of the way back, if it is not the opposite one.
  std::string_view back{};
};

/// A world source for an editor: its text, which may be wrong, and the world that it gives.
///
/// - An edit changes only the text that it must, and is one step of undo. A failed one changes
///   nothing. An edit may leave the source wrong: that shows in `findings`.
/// - A reference keeps its meaning through every edit but `replace`. It is respelt if need be, and
///   an entity whose name will no longer do is given a key.
/// - A path leads through the JSON as it is written, from an entity's object or from the top, as in
///   `traits/room/exits/north/to`. Its steps are those of `WorldModel`'s paths.
/// - Each edit makes a new world. What the document has lent is good until the next.
class Document {
 public:
  /// Opens any text, even what is not JSON, but refuses a save. It keeps a copy of `options`.
  [[nodiscard]] static Result<Document> open(std::string_view path,
                                             const OpenOptions& options = {});
  /// `name` is the path that the bytes would have, for findings and for packs beside it.
  [[nodiscard]] static Result<Document> open_memory(std::string_view bytes,
                                                    const OpenOptions& options = {},
                                                    std::string_view name = {});

  /// A document that was moved from can only be assigned to or destroyed.
  Document(Document&& other) noexcept;
  Document& operator=(Document&& other) noexcept;
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// What to write to the file, in the encoding that it came in.
  [[nodiscard]] const std::string& bytes() const noexcept;
  [[nodiscard]] std::span<const Finding> findings() const noexcept;
  /// The world without whatever is wrong, or nullptr if the text is no source at all.
  [[nodiscard]] const WorldModel* world() const noexcept;

  /// The entities that are written directly inside it, in order.
  [[nodiscard]] Result<std::vector<Node>> children(Node node) const;
  [[nodiscard]] Result<Node> parent(Node node) const;
  [[nodiscard]] Result<Position> position(Node node) const;
  /// By key, else by name.
  [[nodiscard]] Result<Node> find(std::string_view reference) const;
  /// To and from the handles of `world`. Each gives none for a miss.
  [[nodiscard]] Entity entity(Node node) const noexcept;
  [[nodiscard]] Node node(Entity entity) const noexcept;
  /// The JSON at a path, without its comments; with no path, the node's whole object.
  [[nodiscard]] Result<std::string> get(Node node, std::string_view path = {}) const;

  /// Writes an entity's object into `parent`, before its child `before` or else last.
  [[nodiscard]] Result<Node> add(Node parent, std::string_view json, Node before = Node::top);
  /// Takes its comments along. Fails with `cycle` if `parent` is written inside it.
  [[nodiscard]] Result<> move(Node node, Node parent, Node before = Node::top);
  /// Deletes it, all that is written inside it, and every reference to those, as a world does.
  /// Rules lose what can no longer happen, and the goal loses what it says of them. A door goes
  /// with the last exit through it, unless a rule makes another.
  [[nodiscard]] Result<> remove(Node node);
  /// Gives two rooms exits to each other, in place of any that they had in those directions.
  [[nodiscard]] Result<> connect(Node from, std::string_view direction, Node to,
                                 const PassageOptions& options = {});
  /// What a reference to it is written as: its key, or else a name that it alone has. If it has
  /// neither, this is an edit that gives it a key.
  [[nodiscard]] Result<std::string> reference(Node node);
  [[nodiscard]] Result<> rename(Node node, std::string_view name);
  /// An empty key removes it. Any edit that would give two entities one key is a `conflict`.
  [[nodiscard]] Result<> set_key(Node node, std::string_view key);
  /// Gives a key to each entity that has none, spelt so that players' saves restore as before.
  [[nodiscard]] Result<> add_keys();
  /// Writes JSON at a path, and the objects that lead there. From the top it reaches schemas
  /// (`traits/cursed`), prototypes and variables.
  [[nodiscard]] Result<> set(Node node, std::string_view path, std::string_view json);
  /// Fails with `not_found` if nothing is written there.
  [[nodiscard]] Result<> erase(Node node, std::string_view path);
  /// Renames one of the story's own definitions, and every use of it. The path leads from the top
  /// to a trait (`traits/cursed`), a field (`traits/cursed/fields/power`), a prototype
  /// (`prototypes/torch`), a verb (`verbs/pull`) or a variable (`state/turns`). A name that is
  /// taken is a `conflict`, and a rename that would give the source a new error is `invalid_value`.
  [[nodiscard]] Result<> rename_definition(std::string_view path, std::string_view name);
  /// While this is on, `set_key` and `rename_definition` also declare the change under `renamed`,
  /// for players' saves. An old name that is declared there already is a `conflict`. It starts off.
  void declare_renames(bool on) noexcept;
  /// Takes the whole text from a text editor. Nodes outside the stretch that differs stay, unless
  /// the text stops being a source.
  [[nodiscard]] Result<> replace(std::string_view bytes);

  /// The edits from `begin` to `commit` are one step of undo, and `rollback` takes them back
  /// without a trace. Transactions nest. Inside one, `undo` and `redo` are `busy`.
  [[nodiscard]] Result<> begin();
  [[nodiscard]] Result<> commit();
  [[nodiscard]] Result<> rollback();

  [[nodiscard]] Result<> undo();
  [[nodiscard]] Result<> redo();
  /// An edit that changes no byte is no step.
  [[nodiscard]] std::size_t undo_depth() const noexcept;
  [[nodiscard]] std::size_t redo_depth() const noexcept;

 private:
  struct State;
  explicit Document(std::unique_ptr<State> state) noexcept;

  std::unique_ptr<State> state_;
};

}  // namespace diorama
