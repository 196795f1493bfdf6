#include <fmt/format.h>

#include "story.hpp"

namespace diorama::test {
namespace {

/// Things are given by name, with any adjective after a `+`.
struct Table : Fixture {
  explicit Table(const std::vector<std::string>& things) : Fixture("Hall: room\n  Ann: actor") {
    for (const std::string& text : things) {
      const Entity thing = must(world.create({.parent = (*this)["Hall"]}));
      const std::size_t plus = text.find(" +");
      must(world.rename(thing, text.substr(0, plus)));
      if (plus != std::string::npos)
        must(world.attach(thing, Identity{.adjectives = {text.substr(plus + 2)}}));
    }
  }

  [[nodiscard]] std::string meant(std::string_view phrase) const {
    const std::vector<NounMatch> matches = must(match_noun(world, (*this)["Ann"], phrase, options));
    const bool plural = !matches.empty() && matches.front().fit == Fit::plural;
    return (plural ? "all: " : "") +
           names(must(resolve_noun(world, (*this)["Ann"], phrase, options)));
  }

  NounOptions options{{"the", "a", "la", "l'", "dell’", "的"}, {"s", "es", "y/ies"}};
};

struct Typed {
  std::vector<std::string> things;
  const char* phrase;
  const char* meant;
};

void expect_meanings(const std::vector<Typed>& cases) {
  for (const auto& [things, phrase, meant] : cases) {
    CAPTURE(things, phrase);
    CHECK(Table(things).meant(phrase) == meant);
  }
}

}  // namespace

TEST_CASE("punctuation may be typed or left out, on either side") {
  expect_meanings({{{"St. Elmo", "St. Jude"}, "st elmo", "St. Elmo"},
                   {{"Mr Pim"}, "Mr. Pim!", "Mr Pim"},
                   {{"smith’s anvil"}, "smith's anvil", "smith’s anvil"},
                   {{"smith's anvil"}, "smith´s anvil", "smith's anvil"},
                   {{"smith's anvil"}, "smiths anvil", "smith's anvil"},
                   {{"smith's anvil"}, "smith", "smith's anvil"},
                   {{"smith's anvil"}, "s", ""},
                   {{"мʼяч"}, "м'яч", "мʼяч"},
                   {{"Flasche „Gift“", "Flasche „Öl“"}, "gift", "Flasche „Gift“"},
                   {{"vial (red)", "vial [blue]"}, "blue vial", "vial [blue]"},
                   {{"Paris–Lyon ticket"}, "lyon", "Paris–Lyon ticket"},
                   {{"tire-bouchon"}, "tirebouchon", "tire-bouchon"},
                   {{"carpet"}, "car", ""},
                   {{"lamp"}, "?!", ""}});
}

TEST_CASE("accents are forgiven, but not the marks that make another word") {
  expect_meanings({{{"clé dorée"}, "cle doree", "clé dorée"},
                   {{"cafe"}, "café", "cafe"},
                   {{"κλειδί"}, "ΚΛΕΙΔΙ", "κλειδί"},
                   {{"İğne"}, "igne", "İğne"},
                   {{"kapı"}, "KAPI", "kapı"},
                   {{"كِتَاب"}, "كتاب", "كِتَاب"},
                   {{"かぎ"}, "かき", ""},
                   {{"फूल"}, "फल", ""}});
}

TEST_CASE("an exact spelling beats a forgiven one") {
  expect_meanings({{{"papa asada", "papá"}, "papa", "papa asada"},
                   {{"côte", "cote"}, "côte", "côte"},
                   {{"côte", "coté"}, "cote", "côte, coté"},
                   {{"côte", "cote"}, "\"côte\"", "côte"},
                   {{"old smith", "smith's anvil"}, "smith", "old smith"},
                   {{"C book", "C# book"}, "c# book", "C# book"}});
}

TEST_CASE("a script without spaces is parted into the words that a thing has") {
  expect_meanings({{{"门 +红", "窗 +红"}, "红门", "门"},
                   {{"门 +红"}, "红的门", "门"},
                   {{"门 +红"}, "蓝门", ""},
                   {{"鉄の剣 +古い"}, "古い剣", "鉄の剣"},
                   {{"金钥匙", "银钥匙"}, "钥匙", "金钥匙, 银钥匙"},
                   {{"金钥匙"}, "匙金", ""},
                   {{"ดาบเหล็ก"}, "ดาบ", "ดาบเหล็ก"},
                   {{"कलम"}, "कल", ""}});
}

TEST_CASE("any word of a name may be its noun, and an article in one is a word") {
  expect_meanings({{{"glass of milk", "wine glass"}, "glass", "wine glass, glass of milk"},
                   {{"porte rouge", "petite porte"}, "porte", "petite porte, porte rouge"},
                   {{"ripe orange", "ball +orange"}, "orange", "ripe orange"},
                   {{"door A", "door B"}, "a door", "door A, door B"},
                   {{"door A", "door B"}, "the door a", "door A"},
                   {{"door B"}, "door a", ""},
                   {{"A string", "G string"}, "string", "A string, G string"},
                   {{"vitamin A pill", "vitamin C pill"}, "vitamin a pill", "vitamin A pill"},
                   {{"a sword", "a long sword"}, "sword", "a sword"},
                   {{"llave de casa"}, "llave de la casa", "llave de casa"},
                   {{"arc", "l'arc d'or"}, "l’arc", "arc"},
                   {{"chiave dell’armadio"}, "armadio", "chiave dell’armadio"},
                   {{"ampe"}, "lampe", ""}});
}

TEST_CASE("a plural gives all that it names, and says so") {
  expect_meanings(
      {{{"coin", "coin", "old coin", "coin purse"}, "coins", "all: coin, coin, old coin"},
       {{"berry"}, "the berries", "all: berry"},
       {{"llave dorada", "llave dorada"}, "llaves doradas", "all: llave dorada, llave dorada"},
       {{"glass", "glass", "glasses"}, "glasses", "glasses"},
       {{"iron key", "bunch of keys"}, "keys", "iron key, bunch of keys"},
       {{"ball +red"}, "reds", ""}});
  Table table({"Maus", "Maus"});
  for (const Entity mouse : must(table.world.named("Maus")))
    must(table.world.attach(mouse, Identity{.plural = "Mäuse"}));
  CHECK(table.meant("mause") == "all: Maus, Maus");
  CHECK(table.meant("maus") == "Maus");
}

TEST_CASE("a renamed thing answers only to its new name, and lookups stay exact") {
  Table table({"Dr. Wu"});
  CHECK(code_of(table.world.find("dr wu")) == "not_found");
  const Entity thing = table["Dr. Wu"];
  must(table.world.attach(thing, Identity{.name = "Frosch"}));
  must(table.world.rename(thing, "Prinz"));
  CHECK(table.meant("frosch").empty());
  CHECK(table.meant("prinz") == "Prinz");
}

}  // namespace diorama::test
