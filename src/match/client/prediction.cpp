#include "match/client/prediction.h"

namespace sightline {
namespace {

// Stepping a body that no step could have produced might take any amount of time.
bool is_possible(const Character& body, const MovementSettings& settings) {
  constexpr float kFastest = 1000;
  return body.height > settings.crouched_height - Character::kQuantum &&
         body.height < settings.height + Character::kQuantum && body.eye_height > 0 && body.eye_height < body.height &&
         length(body.velocity) < kFastest;
}

}  // namespace

Prediction::Prediction(Movement movement, Tick start) : movement_(std::move(movement)), newest_(start) {}

void Prediction::step(Entry& entry) {
  if (character_) {
    previous_eye_ = character_->eye();
    movement_.step(*character_, entry.command.move);
  }
  entry.result = character_;
}

void Prediction::run(const PlayerCommand& command) { step(history_.claim((++newest_).count) = {command}); }

void Prediction::skip_to(Tick tick) {
  const Entry* last = history_.find(newest_.count);
  const PlayerCommand stand_in = last != nullptr ? last->command.stand_in() : PlayerCommand{};
  newest_ = std::max(newest_, tick - kHistory);
  while (newest_ < tick) step(history_.claim((++newest_).count) = {stand_in, true});
}

bool Prediction::reconcile(Tick tick, const OwnerReport& report) {
  if (report.character && !is_possible(*report.character, movement_.settings())) return false;
  skip_to(tick);
  const Entry* entry = history_.find(tick.count);
  const bool same_life = report.life == life_ && report.character.has_value() == character_.has_value();
  if (same_life && entry != nullptr && entry->result == report.character) return false;

  life_ = report.life;
  character_ = report.character;
  if (character_) previous_eye_ = character_->eye();
  // The server may report the same command again, if it is waiting for the next.
  if (entry != nullptr) history_.find(tick.count)->result = character_;
  for (Tick replayed = std::max(tick, newest_ - kHistory) + 1; replayed <= newest_; ++replayed) {
    if (Entry* later = history_.find(replayed.count)) step(*later);
  }
  return same_life && character_;
}

const PlayerCommand* Prediction::command(Tick tick) const {
  const Entry* entry = history_.find(tick.count);
  return entry != nullptr && !entry->skipped ? &entry->command : nullptr;
}

}  // namespace sightline
