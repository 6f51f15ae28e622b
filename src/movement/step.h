// One tick of one character.
//
// reach/ bounds where a character can get to, and relies on these properties of a step:
//  - Input moves the horizontal velocity a limited way towards a velocity no faster than the top speed.
//  - A body that touches nothing but flat ground moves by exactly its velocity.
//  - A wall only removes the part of the horizontal velocity that goes into it.
//  - Only a steep slope adds horizontal speed, and never beyond the top speed.
//  - Only a jump adds upward speed. Every other gain in height ends on ground.
//  - A body stands only on ground, or where it is wedged.
#pragma once

#include "movement/rules.h"
#include "world/surroundings.h"

namespace sightline {

void step_character(Character& character, const Command& command, const Rules& rules, const Solids& solids,
                    Surroundings& scratch);

}  // namespace sightline
