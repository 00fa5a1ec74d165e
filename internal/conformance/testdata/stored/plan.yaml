optional_complex_plan:
    optional_doc_ids: docid-3,docid-8
    goals:
        - goal_sequence_id: Step-1
          goal: "Read ticket #7"
          dependent_on_sequence_ids: []
          optional_recommended_tools:
            - "+Search"
        - goal_sequence_id: Step-2
          goal: "Answer it: briefly"
          dependent_on_sequence_ids:
            - Step-1
          optional_recommended_plan: letter
optional_require_exact_time: true
