#include "geometry/trigonometry.h"

#include "tests/support/common.h"

namespace sightline {

TEST(Trigonometry, AgreesWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const float angle = random.between(-50, 50);
    const Vec3 v = offset_within(10, random);
    ASSERT_NEAR(sine(angle), std::sin(double{angle}), 2e-7);
    ASSERT_NEAR(cosine(angle), std::cos(double{angle}), 2e-7);
    ASSERT_NEAR(arctangent(v.y, v.x), std::atan2(double{v.y}, double{v.x}), 3e-7);
  }
}

TEST(Trigonometry, TakesWhatIsNotANumberForZero) {
  EXPECT_EQ(sine(NAN), 0);
  EXPECT_EQ(cosine(INFINITY), 1);
  EXPECT_EQ(arctangent(0, 0), 0);
  EXPECT_EQ(arctangent(NAN, 1), 0);
}

TEST(Aim, TurnsLeftFromPlusXAndBackToTheSameDirection) {
  EXPECT_LT(length(Aim{kPi / 2, 0}.direction() - Vec3{0, 0, -1}), 1e-6);
  Random random(2);
  for (int i = 0; i < 1000; ++i) {
    const Vec3 direction = normalized(offset_within(1, random));
    ASSERT_LT(length(Aim::along(direction).direction() - direction), 1e-6);
  }
}

}  // namespace sightline
