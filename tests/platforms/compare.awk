# Reads lines of two pixels side by side, and fails unless they agree. Differences are in levels of
# 255, over all four channels.

BEGIN {
  # What the manual allows between SIMD levels, which round differently.
  greatest_allowed = 3
  # Rounding touches few pixels. A bias of one level in any one channel would give 0.25.
  mean_allowed = 0.1
}

{
  sub(/\r$/, "")
  if (NF != 8) unpaired = 1
  for (i = 1; i <= 4; ++i) {
    difference = $i > $(i + 4) ? $i - $(i + 4) : $(i + 4) - $i
    if (difference > greatest) greatest = difference
    sum += difference
  }
}

END {
  if (unpaired || NR == 0) {
    print "pictures: one side's pixels are missing"
    exit 1
  }
  mean = sum / (4 * NR)
  printf "pictures: over %d pixels, the greatest difference is %d (at most %d)", NR, greatest,
    greatest_allowed
  printf " and the mean %.5f (at most %g)\n", mean, mean_allowed
  exit (greatest > greatest_allowed || mean > mean_allowed)
}
