#pragma once

// The `fiction` pack: rooms and things, and all that a story engine asks about them.

#include "diorama/fiction/actions.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/fiction/nouns.hpp"
#include "diorama/fiction/perception.hpp"
#include "diorama/fiction/progress.hpp"
#include "diorama/fiction/rules.hpp"
#include "diorama/fiction/survey.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/fiction/turns.hpp"
