    Condition: HasStorage
%if in_place
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
%end
