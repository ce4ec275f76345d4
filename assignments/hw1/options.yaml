# The values that assignment.yaml may give each house rule. The default is the first of `one_of`, or all of `some_of`.
end_marker: {one_of: [_, </w>, none]}
clitics: {some_of: [n't, "'s", "'m", "'d", "'re", "'ve", "'ll"]}
keep_hyphens: {one_of: [true, false]}
porter_steps: {one_of: [2, 1, 3, 4, 5]}
