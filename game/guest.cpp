#include "game/guest.h"

#include "game/dash.h"
#include "game/deathmatch/deathmatch.h"

namespace sightline::game {

Guest::Guest(const ConnectToken& token, DatagramSink& sink, std::shared_ptr<const World> known, Seconds now)
    : transport_(token, sink, now), client_(std::move(known), abilities()) {}

void Guest::receive(const Address& from, Bytes datagram, Seconds now) {
  if (const std::optional<Bytes> payload = transport_.receive(from, datagram, now)) client_.receive(*payload, now);
}

void Guest::update(const Input& input, Seconds now, std::span<const Press> presses) {
  if (input.fire && client_.frame().character && now >= next_shot_) {
    next_shot_ = now + Rifle::kInterval;
    ++tally_.shots;
  }
  for (const Payload& payload : client_.update(input, now, presses)) transport_.send(payload.bytes(), now);
  transport_.update(now);
  read_notices();
}

void Guest::reset() { client_.send(Deathmatch::kResetRequest); }

void Guest::read_notices() {
  for (const std::vector<std::uint8_t>& message : client_.messages()) {
    const std::optional<Notice> notice = Notice::decode(message);
    if (!notice) continue;
    const bool about_us = notice->player == client_.id();
    switch (notice->kind) {
      case Notice::Kind::kHitConfirmed: ++tally_.hits; break;
      case Notice::Kind::kHealth: health_ = notice->value; break;
      case Notice::Kind::kDeath:
        if (about_us) health_ = 0;
        if (about_us) ++tally_.deaths;
        if (!about_us && player_at(notice->value) == client_.id()) ++tally_.kills;
        break;
      case Notice::Kind::kScore:
        scores_.resize(std::max(scores_.size(), index_of(notice->player) + 1));
        scores_[index_of(notice->player)] = notice->value;
        break;
    }
  }
}

bool Guest::is_playing() const {
  return status() == TransportClient::Status::kConnected && client_.stage() == Client::Stage::kPlaying;
}

std::optional<std::string> Guest::failure() const {
  if (client_.stage() == Client::Stage::kFailed) return client_.failure().message;
  if (status() <= TransportClient::Status::kDisconnected) return describe(status());
  return std::nullopt;
}

}  // namespace sightline::game
