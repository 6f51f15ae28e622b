// Running a game's abilities, and holding them to what they declared.
#pragma once

#include "movement/step/context.h"

namespace sightline {

Result<std::vector<DeclaredAbility>> declare_abilities(const Abilities& abilities);

void run_abilities(Character& character, Command& command, const StepContext& context);

}  // namespace sightline
