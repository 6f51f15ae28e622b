#include "geometry/level_codec.h"

#include "geometry/byte_io.h"

namespace sightline {
namespace {

constexpr std::uint32_t kMagic = 0x564C4C53;  // "SLLV"
constexpr std::uint32_t kVersion = 1;

}  // namespace

std::vector<std::uint8_t> encode_level(const Level& level) {
  std::vector<std::uint8_t> bytes;
  ByteWriter out(bytes);
  const auto put_count = [&](const auto& items) { out.put(static_cast<std::uint32_t>(items.size())); };
  out.put(kMagic);
  out.put(kVersion);
  put_count(level.materials);
  for (const Material& material : level.materials) {
    put_count(material.name);
    for (const char letter : material.name) out.put(letter);
    out.put(material.blocks);
    out.put_bytes(material.color);
  }
  put_count(level.vertices);
  for (const Vec3 vertex : level.vertices) out.put(vertex);
  put_count(level.triangles);
  for (const Triangle& triangle : level.triangles) {
    for (const std::uint32_t corner : triangle.corners) out.put(corner);
    out.put(triangle.material);
  }
  put_count(level.hulls);
  for (const Hull& hull : level.hulls) {
    out.put(hull.first_triangle);
    out.put(hull.triangle_count);
  }
  put_count(level.spawns);
  for (const Spawn& spawn : level.spawns) {
    out.put(spawn.feet);
    out.put(spawn.yaw);
  }
  return bytes;
}

Result<Level> decode_level(Bytes bytes) {
  ByteReader in(bytes);
  if (in.get<std::uint32_t>() != kMagic) return Error{"this is not a Sightline level"};
  if (const auto version = in.get<std::uint32_t>(); version != kVersion) {
    return Error{"the level is in format " + std::to_string(version) + "; this program reads format " +
                 std::to_string(kVersion)};
  }
  Level level;
  level.materials.resize(in.get_count(9));
  for (Material& material : level.materials) {
    const Bytes name = in.get_bytes(in.get_count(1));
    material.name.assign(name.begin(), name.end());
    material.blocks = in.get<Blocks>();
    for (std::uint8_t& channel : material.color) channel = in.get<std::uint8_t>();
  }
  level.vertices.resize(in.get_count(12));
  for (Vec3& vertex : level.vertices) vertex = in.get<Vec3>();
  level.triangles.resize(in.get_count(16));
  for (Triangle& triangle : level.triangles) {
    for (std::uint32_t& corner : triangle.corners) corner = in.get<std::uint32_t>();
    triangle.material = in.get<std::uint32_t>();
  }
  level.hulls.resize(in.get_count(8));
  for (Hull& hull : level.hulls) hull = {in.get<std::uint32_t>(), in.get<std::uint32_t>()};
  level.spawns.resize(in.get_count(16));
  for (Spawn& spawn : level.spawns) spawn = {in.get<Vec3>(), in.get<float>()};
  if (!in.ok() || !in.rest().empty()) return Error{"the level's data is cut short or damaged"};
  if (auto error = level.check()) return *error;
  return level;
}

}  // namespace sightline
