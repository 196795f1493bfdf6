#include "edition_cases.hpp"

namespace diorama::test {
namespace {

const std::string kCoin = R"({"name": "coin", "type": "item"},)";
const std::string kRedGem = R"({"name": "gem", "type": "item", "tags": ["red"]},)";
const std::string kChest = R"({"name": "chest", "type": "container", "traits": {"container": {}},)";

Rewrites::value_type in_cellar(const std::string& contents) {
  return {kCellar, R"({"name": "Cellar", "type": "room", "contents": [)" + contents + "]},"};
}

}  // namespace

// The coins are i06 and i07, and the red gem and the blue are i08 and i09.
TEST_CASE("entities are matched by key, else by type, name and original place") {
  check_cases({
      {"not by ID or position",
       {R"(["move","map","box"])", R"(["move","you","Study"])"},
       {before(R"({"name": "Hall")", R"({"name": "Yard", "type": "room", "contents": [
          {"name": "map", "type": "item"}, {"name": "box", "type": "container"}]},)")},
       "",
       {{R"(["contents","Yard"])", "[map,box]"},
        {R"(["contents","chest"])", "[]"},
        {R"(["contents","c03"])", "[map]"},
        {R"(["location","you"])", "Study"}}},
      {"a key outweighs a new name and type",
       {R"(["move","lamp","you"])"},
       {{R"("brass lamp", "type": "item")", R"("lantern")"}},
       "",
       {{R"(["location","lantern"])", "you"}}},
      {"a key that is given or taken away",
       {R"(["move","lamp","you"])", R"(["move","map","you"])"},
       {{R"("key": "lamp",)", ""}, before(R"("name": "map")", R"("key": "chart",)")},
       "",
       {{R"(["contents","you"])", "[hat,brass lamp,map]"}}},
      {"the only one of its name, though the author has moved it",
       {R"(["set","idol","cursed","power",2])"},
       {{kIdol, ""}, in_cellar(kIdol)},
       "",
       {{R"(["get","idol","cursed"])", "power:2"}, {R"(["location","idol"])", "Cellar"}}},
      {"the player, under a new name",
       {R"(["move","you","Study"])"},
       {{R"("player": "you")", R"("player": "me")"}, {R"("name": "you")", R"("name": "me")"}},
       "",
       {{R"(["location","me"])", "Study"}}},
      {"identical twins in order",
       {R"(["move","i07","you"])"},
       {before(kCoin, R"({"name": "pin", "type": "item"},)"), before(kRedGem, kCoin)},
       "",
       {{R"(["location","i07"])", "Vault"},
        {R"(["location","i08"])", "you"},
        {R"(["location","i09"])", "Vault"}}},
      {"twins in order, though one is edited",
       {R"(["move","i07","you"])"},
       {{kCoin, R"({"name": "coin", "type": "item", "tags": ["bent"]},)"}},
       "",
       {{R"(["location","i07"])", "you"}}},
      {"namesakes by what they are like",
       {R"(["move","i08","you"])"},
       {{kRedGem, ""}, {R"(["blue"]})", R"(["blue"]},)" + kRedGem}},
       "",
       {{R"(["location","i09"])", "you"}, {R"(["location","i08"])", "Vault"}}},
      {"a deleted one is not taken for its namesake",
       {R"(["move","i08","you"])"},
       {{kRedGem, ""}},
       "dropped",
       {{R"(["location","gem"])", "Vault"}}},
      {"an edited one, beside a new one",
       {R"(["move","i09","you"])"},
       {before(kRedGem, R"({"name": "gem", "type": "item"},)"), {"blue", "azure"}},
       "conflict",
       {{R"(["location","i0a"])", "you"}}},
  });
}

TEST_CASE("what play made comes back, and what it removed stays removed") {
  check_cases({
      {"with references, under a fresh ID where the author has taken its own",
       {R"(["create","wand","item"])", R"(["create","rod","item"])", R"(["move","wand","you"])",
        R"(["attach","wand","cursed",{"caster":"rod"}])",
        R"(["set","idol","cursed","caster","wand"])"},
       {in_cellar(R"({"name": "rat", "type": "item"})")},
       "",
       {{R"(["location","wand"])", "you"},
        {R"(["get","wand","cursed"])", "caster:rod"},
        {R"(["get","idol","cursed"])", "caster:wand"},
        {R"(["name","i0b"])", "rod"},
        {R"(["name","i0c"])", "wand"},
        {R"(["location","rat"])", "Cellar"}}},
      {"wherever the author has moved it, and whatever now refers to it",
       {R"(["remove","chest"])", R"(["remove","Study"])"},
       {{kMap, ""}, in_cellar(kMap), before(R"("north": {)", R"("up": {"to": "Study"},)")},
       "",
       {{R"(["id","map"])", "not_found"}, {R"(["get","Hall","room"])", "exits:{}"}}},
      {"an exit to a removed room, which now leads elsewhere",
       {R"(["remove","Study"])"},
       {{R"("to": "Study")", R"("to": "Cellar")"}},
       "",
       {{R"(["get","Hall","room"])", "north:{to:Cellar"}}},
      {"new things inside a removed holder",
       {R"(["remove","chest"])", R"(["remove","Cellar"])", R"(["move","you","Study"])"},
       {before(kMap, R"({"name": "ring"},)"), in_cellar(R"({"name": "rat"})")},
       "relocated relocated",
       {{R"(["location","ring"])", "Hall"}, {R"(["location","rat"])", "Study"}}},
      {"a removed entity that is now the player",
       {R"(["remove","Study"])"},
       {{R"("player": "you")", R"("player": "idol")"}},
       "conflict relocated",
       {{R"(["player"])", "idol"}, {R"(["location","idol"])", "Hall"}}},
  });
}

TEST_CASE("nothing is lost with its holder") {
  check_cases({
      {"it goes to where the new edition starts it, the player too",
       {R"(["move","map","Cellar"])", R"(["move","you","Cellar"])"},
       {{kCellar, ""}},
       "relocated relocated",
       {{R"(["location","map"])", "chest"}, {R"(["location","you"])", "Hall"}}},
      {"else to the nearest surviving place",
       {R"(["create","wand","item"])", R"(["move","wand","box"])", R"(["move","box","Vault"])",
        R"(["move","map","box"])", R"(["remove","chest"])"},
       {{kBox, ""}},
       "dropped relocated relocated",
       {{R"(["location","wand"])", "Vault"}, {R"(["location","map"])", "Vault"}}},
      {"or, from a deleted room, to the player's",
       {R"(["create","wand","item"])", R"(["move","wand","Cellar"])", R"(["move","you","Vault"])"},
       {{kCellar, ""}},
       "relocated",
       {{R"(["location","wand"])", "Vault"}}},
      {"a player whose room and start are both gone",
       {R"(["move","you","Cellar"])", R"(["remove","Hall"])"},
       {{kCellar, ""}},
       "relocated",
       {{R"(["location","you"])", "Study"}}},
      {"a loop is broken, and play's move stays",
       {R"(["move","chest","box"])"},
       {{kBox, ""}, before(kMap, kBox)},
       "relocated",
       {{R"(["location","chest"])", "box"}, {R"(["location","box"])", "Study"}}},
  });
}

TEST_CASE("places and their order are merged") {
  check_cases({
      {"arrivals follow the author's contents, in the order that play left",
       {R"(["move","idol","Hall"])", R"(["move","oak door","Hall"])", R"(["move","map",null])"},
       {before(kChest, R"({"name": "rug"},)")},
       "",
       {{R"(["contents","Hall"])", "[you,rug,chest,brass lamp,idol,oak door]"},
        {R"(["location","map"])", "ok:null"}}},
      {"where both move a thing, play's move stays",
       {R"(["move","map","you"])"},
       {{kMap, ""}, in_cellar(kMap)},
       "conflict",
       {{R"(["location","map"])", "you"}}},
      {"a change of order does not hold back the author's move",
       {R"(["move","idol","Study"])"},
       {{kIdol, ""}, in_cellar(kIdol)},
       "",
       {{R"(["location","idol"])", "Cellar"}}},
      {"what play dropped is not worn",
       {R"(["move","hat","Hall"])"},
       {},
       "",
       {{R"(["get","hat","wearable"])", "worn:false"}}},
      {"what play put on another is worn only if it is still there",
       {R"(["move","hat","box"])", R"(["set","hat","wearable","worn",true])"},
       {{kBox, ""}, {R"("worn": true)", ""}},
       "relocated dropped",
       {{R"(["get","hat","wearable"])", "worn:false"}}},
  });
}

}  // namespace diorama::test
