<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="Claims" tests="1" failures="1" errors="0" skipped="0">
    <testcase name="unexpected" classname="a.claims" time="0.001">
      <failure message="unexpected is refuted, but was expected to be proved" />
      <system-out>refuted
Refuted: left &gt; right is false. Checked in outward-rounded intervals; the certificate has not been replayed in Arb.
left side: [1, 1]
right side: [2, 2]
arithmetic: exact steps, with no subdivision
place: a.claims:1
</system-out>
    </testcase>
  </testsuite>
</testsuites>
