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
findings-left-out:
  meaning: A file has over 1,000 findings, so only the first 100 of each code and severity are listed.
  next: Deal with those that are listed, and run again.
name-clash:
  meaning: "`x.cu` and `x.cpp` both exist, so the translation of `x.cu` got another name."
  next: If `x.cpp` is the HIP mirror of `x.cu`, use `hipify-py sync`. Otherwise rename one of them.
output-replaced:
  meaning: A file in the output differed, and there was no record to merge from. It was copied aside and replaced.
  next: Carry over any hand edits from the `.prehip` copy, and delete that.
stale-output:
  meaning: An earlier run wrote this file, and no source gives it any more. It was edited, or came from another tree, so it stays.
  next: Delete it, or keep an edited one as your own with `--resolved`.
run-resumed:
  meaning: A run in place was killed or ran out of space, and this run took up its work.
  next: Nothing, unless there are other findings.
support-headers-needed:
  meaning: The output includes support headers, and standard output cannot hold them.
  next: Run `hipify-py support`, or translate with `-o`, which writes them.

# Build files and `verify`
build-not-translated:
  meaning: Something in a build file, or a compiler flag, is specific to CUDA and was left as it is.
  next: "Follow the advice in the message. `# hipify-py: ignore` on the line silences it."
build-changed:
  meaning: Something in a build file was translated, but it does not mean quite the same.
  next: Check that the difference in the message suits your build.
compile-error:
  meaning: The HIP compiler rejected the translation of this line. The message is the compiler's.
  next: Deal with any other finding for the file first. Otherwise change the source, or add flags.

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
  meaning: A construct was left as it is. It is nested too deeply, overlaps another, or uses a handle as a number.
  next: Follow the message, or translate it by hand.
unknown-name:
  meaning: A name looks like CUDA's, but is neither in the tables nor declared in the project.
  next: If it is CUDA's, add a mapping for it. If it is yours, translate with its header in reach.
pasted-name:
  meaning: A macro builds CUDA names with `##`, and not all of them could be checked or translated.
  next: Write the names out in full, or check each use of the macro.
name-in-string:
  meaning: A CUDA function or library is looked up by name at run time. Such strings are not translated.
  next: Change the string to ROCm's name.
kernel-in-string:
  meaning: A kernel's source or options stand in strings, and could not all be translated there, or need more of hipRTC.
  next: "Follow the message. For source that is made at run time, use `translate_text` with `self_contained=True`."
overload-clash:
  meaning: An overload or specialisation meets another in HIP, where two CUDA types are one or HIP has its own operator.
  next: Keep one of them, or rename one.
vector-type:
  meaning: The code relies on CUDA's vector types being plain structs. HIP's are classes with constructors.
  next: Write out every element, or use a struct of your own.
macro-clash:
  meaning: A macro of the project has a name that a header of ROCm uses, or that the translation writes.
  next: Rename the macro, or define it later.
case-removed:
  meaning: A `case` label was commented out, because ROCm lacks its value or an earlier label has it.
  next: Check that the remaining labels do the right thing.

# Conditionals
pytorch-hipify:
  meaning: PyTorch runs its own hipify when it builds an extension, and that bears on this file.
  next: Nothing for a note. For a warning, follow the message.
guard-choice:
  meaning: A version test or a switch chooses between branches. Of versions, AMD takes the newest that translates in full.
  next: Nothing for a note. A warning names two files that choose differently; if one depends on the other, make them agree.
left-out:
  meaning: In a tree that carries CUTLASS, AMD stands in for sm_80. Code for newer GPUs, and PTX of the copy that has no translation, is left out.
  next: Nothing for a note, since a kernel that needs it does not compile. Otherwise give the code a branch for sm_80.
cuda-branch-kept:
  meaning: CUDA code was left alone in a branch that the file's own test for HIP keeps for NVIDIA.
  next: For a note, nothing on AMD; on HIP's NVIDIA platform, convert the statuses that the branch hands to translated code. A warning names the macro that the AMD build must define.
cuda-in-hip-branch:
  meaning: A branch for HIP uses a CUDA name. Existing HIP branches are never rewritten.
  next: Write the HIP name there.

# The text
unclosed-comment:
  meaning: A comment runs to the end of the file, so the code after it was not translated.
  next: Close it.
encoding-hazard:
  meaning: A Shift-JIS or GBK character ends in the byte of a backslash, which hipcc reads as one.
  next: Save the file as UTF-8.
unknown-marker:
  meaning: "A `hipify-py:` comment names a marker or a finding code that does not exist."
  next: Correct the spelling.

# Launches
launch-kept:
  meaning: A launch keeps its chevrons, because `hipLaunchKernelGGL` cannot stand there.
  next: Nothing. hipcc compiles chevrons.
malformed-launch:
  meaning: A launch opens with `<<<` and is never closed.
  next: Close it.

# Inline PTX
unsupported-ptx:
  meaning: An asm statement holds PTX that has no C++ form for AMD, and was left as it is.
  next: Use the AMD facility in the message, and keep the PTX under `#ifndef __HIP_PLATFORM_AMD__`.

# Targets
target-limit:
  meaning: A target that `--arch` names lacks this much shared memory, textures, or this FP8 encoding.
  next: Follow the advice in the message, or name the targets that you do build for.

# Warps
warp-size:
  meaning: Code asks for the warp size, or assumes one, and an AMD wavefront may have 64 lanes.
  next: Count in warps of 32, as translated kernels do, or translate with `--warp native`.

# MIOpen
miopen-trap:
  meaning: Hand-written MIOpen code compiles, but fails or computes something other than cuDNN did.
  next: Make the change in the message, or translate the cuDNN call again.

# Syncing mirrors
merge-conflict:
  meaning: The CUDA file changed where its translation was edited by hand.
  next: Make the change by hand, or get markers with `--conflicts mark`, or keep the file's own code with `--resolved`.
change-left-out:
  meaning: The CUDA file changed in code that its mirror does not have, or has in its own words, or changed the parameters of a function that the mirror's own code calls.
  next: Carry the change over by hand, if the mirror needs it.
conflict-marker:
  meaning: A file still has the markers of a merge conflict.
  next: Keep the lines that you want, and delete the rest with the markers.
no-merge-base:
  meaning: A mirror differs from its source, and git has no earlier version to merge from.
  next: Commit both files while they are in step, or run `hipify-py sync --function NAME`.
incomplete-clone:
  meaning: The history that a merge needs is missing from a shallow or partial clone.
  next: Fetch it, with `git fetch --unshallow` or `git fetch --refetch --no-filter`.
git-failed:
  meaning: Git could not be run, or failed, so the earlier version of a source is unknown.
  next: Mend what git complains of, and sync again.
cuda-only-header:
  meaning: A new mirror includes a header of the project that holds CUDA code and has no mirror.
  next: Make the header serve both platforms, or give it a mirror with `pairs` in the settings.

# Drift between a CUDA source, its mirror and its header
signature-mismatch:
  meaning: A function has different signatures in the CUDA source, the mirror or the header.
  next: Change the file that the message names as the odd one out.
parameters-swapped:
  meaning: Parameters of one type stand in another order, which no compiler notices.
  next: Put them in one order in all the files, and look at the callers.
specifier-differs:
  meaning: The mirror differs in `static`, `inline` or `__restrict__`. Results stay the same.
  next: Align the two if the difference is not meant.
declared-not-defined:
  meaning: A source's header declares a function that no file of the project defines. A warning, unless the mirror defines it or it looks renamed.
  next: Define the function, or remove its declaration.
body-drift:
  meaning: A function of the mirror differs from the translation of its CUDA twin.
  next: "Carry the change over, by hand or with `hipify-py sync`, or mark it `// hipify-py: fork`."
declaration-drift:
  meaning: A macro, constant, type, instantiation or `#if` differs between source and mirror.
  next: "Carry the change over, or mark the declaration `// hipify-py: fork`."
function-missing:
  meaning: The mirror lacks a function of its CUDA source.
  next: Add it with `hipify-py sync --function NAME`.
function-only-in-mirror:
  meaning: The mirror has a function that its CUDA source lacks.
  next: "Remove it, or mark it `// hipify-py: fork`."
function-renamed:
  meaning: A function has one name in the CUDA source and another in the mirror.
  next: Give both one name.
cuda-name-in-mirror:
  meaning: A mirror uses a CUDA name or header that ROCm does not have.
  next: Write the HIP name, which `hipify-py explain NAME` gives.
missing-mirror:
  meaning: A CUDA source has no mirror, although its neighbours do or the settings give it one.
  next: Run `hipify-py sync`, pair it in the settings, or exclude it.
orphan-mirror:
  meaning: A file is placed or named as a mirror, and has no CUDA source.
  next: "Remove it, pair it in the settings, or mark it `// hipify-py: fork-file`."
syntax-error:
  meaning: A source or mirror does not parse. Only its first error is reported.
  next: Fix the syntax, and check again.
parser-failed:
  meaning: libclang crashed or ran out of time on this file, so types were known only by spelling.
  next: Look for very deep nesting or a runaway macro. Otherwise report it, with the file.
signature-changed:
  meaning: A signature was added, removed or changed since the revision given.
  next: Nothing; any mirror and header followed.
signature-not-followed:
  meaning: A signature was added, removed or changed, and the mirror or the header was not.
  next: Make the same change there, or run `hipify-py sync`.
