# Every finding code: what it means, and the next step. `explain`, SARIF and docs/codes.md use this.

# Files
unreadable-file:
  meaning: The file could not be read as source text, so it was not translated.
  next: Fix the cause in the message, or leave the file out with `--exclude`.
unwritable-file:
  meaning: The output for this file could not be written. What was there is unchanged.
  next: Fix the cause in the message and run again.
internal-error:
  meaning: hipify-py failed on this file, and wrote nothing for it.
  next: Report it, and leave the file out with `--exclude` meanwhile.
name-clash:
  meaning: "`x.cu` and `x.cpp` both exist, so the translation of `x.cu` got another name."
  next: If `x.cpp` is the HIP mirror of `x.cu`, use `hipify-py sync`. Otherwise rename one of them.
support-headers-needed:
  meaning: The output includes support headers, and standard output cannot hold them.
  next: Run `hipify-py support`, or translate with `-o`, which writes them.

# Names, calls and headers
unsupported-api:
  meaning: A CUDA name has no counterpart in ROCm, and was left as it is.
  next: Follow the advice in the message, or add a row for it in a mapping file of your own.
unsupported-header:
  meaning: A CUDA header has no counterpart in ROCm, and its include was left as it is.
  next: Replace the code that needs it, or keep both under `#ifndef __HIP_PLATFORM_AMD__`.
call-not-rewritten:
  meaning: HIP's function takes other arguments, and this use fits none of the known rewrites.
  next: Call the function directly, with arguments that have no side effects.
behaviour-differs:
  meaning: The construct was translated, but it does not do quite the same on AMD.
  next: Read the difference in the message, and silence the finding if it does not affect you.
not-rewritten:
  meaning: A construct is nested too deeply, or overlaps another, so it was left as it is.
  next: Simplify it, or translate it by hand.

# Launches
launch-kept:
  meaning: A launch keeps its chevrons, because `hipLaunchKernelGGL` cannot stand there.
  next: Nothing. hipcc compiles chevrons.
malformed-launch:
  meaning: A launch opens with `<<<` and is never closed.
  next: Close it.
