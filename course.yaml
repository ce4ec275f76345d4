title: Text processing
seed: "public-seed-of-the-bundled-course"  # `grader init` gives your copy a secret one
commands:
  corpus: corpus_tools.cli:app

time_zone: Asia/Hong_Kong
assignments:  # one week each, due on Fridays: put in your term's dates
  hw1: {due: 2027-01-22 09:00, weight: 5%, groups: true}
  hw2: {due: 2027-01-29 09:00, weight: 5%, groups: true}
  hw3: {due: 2027-02-05 09:00, weight: 5%, groups: true}
late:  # each student has 3 free days; each further day takes 1 point off the course percentage
  free_days: 3
  penalty: 1
  of: course
  per: day
# canvas: {url: https://canvas.example.edu, course_id: 1234}  # for `grader pull` and `grader push`
