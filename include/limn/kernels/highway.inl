/// Reads Highway's operations for `HWY_TARGET`.
///
/// Highway's guards are open again whenever `HWY_TARGET_TOGGLE` has changed, and each reading
/// closes them by changing their own macros to match.

#if defined(HWY_HIGHWAY_PER_TARGET) != defined(HWY_TARGET_TOGGLE)
#ifdef HWY_TARGET_TOGGLE
#undef HWY_TARGET_TOGGLE
#else
#define HWY_TARGET_TOGGLE
#endif
#endif

#include <hwy/highway.h>
