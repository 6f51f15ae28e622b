#include "sightline/sight.h"

namespace sightline {
namespace {

std::string because(const Explanation& explanation) {
  using Reason = Explanation::Reason;
  const std::string index = std::to_string(explanation.index);
  switch (explanation.reason) {
    case Reason::kAbsent: return "the viewer or the target was not in the update";
    case Reason::kOwnBody: return "it is the viewer's own body";
    case Reason::kSwitchedOff: return "culling is switched off";
    case Reason::kOverridden: return "the game has overridden this pair";
    case Reason::kFollowing: return "the viewer gets what viewer " + index + " gets";
    case Reason::kAlwaysVisible: return "the target is always visible";
    case Reason::kTeammate: return "they are in one team";
    case Reason::kHeld: return "it was visible within the hold";
    case Reason::kNoCamera: return "the viewer has no camera, being dead or blind";
    case Reason::kBeyondRadius: return "it is beyond the radius";
    case Reason::kUnprovable:
      return "the camera or the target is inside a solid, far outside the level or not a number";
    case Reason::kOpen: return "no wall closes every way from the camera's region to the target's";
    case Reason::kLatelyOpen: return "a way was open when the pair was last examined, a few ticks ago";
    case Reason::kRayReached: return "a ray reaches it";
    case Reason::kBehindWalls: return "the level's walls are in the way";
    case Reason::kBehindOccluder: return "occluder " + index + " is in the way";
    case Reason::kInSmoke: return "smoke " + index + " is in the way";
    case Reason::kBehindBodies: return "other players' bodies are in the way";
  }
  return {};
}

}  // namespace

std::string Explanation::describe() const {
  const char* verdict = visible ? "Sent: " : sent ? "Sent while observing, but would be withheld: " : "Withheld: ";
  return verdict + because(*this) + ".";
}

}  // namespace sightline
