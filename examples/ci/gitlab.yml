# Add to .gitlab-ci.yml, and set HIPIFY_PY_URL to the git URL of hipify-py.
hip-mirrors:
  image: python:3.12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  before_script:
    - pip install "git+$HIPIFY_PY_URL"
  script:
    - status=0
    - hipify-py check || status=$?
    - hipify-py signatures --against "$CI_MERGE_REQUEST_DIFF_BASE_SHA" || status=$?
    - exit $status
